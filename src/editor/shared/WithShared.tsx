import { Alert, Button } from '@mui/material';
import { useEffect, useMemo, useState, useSyncExternalStore, type ReactElement, type ReactNode } from 'react';
import { t } from '@contract/i18n';
import { textFieldsIn, titleIn, valuesIn, type DocumentName } from '@contract/shared-documents';
import { useSession } from '../../state/session';
import { RowsSkeleton } from '../../ui/Skeletons';
import type { SharedDocument } from './document';
import { takeOldDraft } from './old-drafts';
import { formOf, type SharedForm } from './form';
import { hold } from './registry';

// The editor draws a text by itself. What else reads it can wait for a pause.
const TEXTS_FOLLOW_MS = 500;
const SLOW_MS = 5000;

export function useDocument(name: DocumentName): SharedDocument | undefined {
  const [held, setHeld] = useState<SharedDocument>();
  useEffect(() => {
    const { document, release } = hold(name);
    setHeld(document);
    return release;
  }, [name]);
  return held?.name === name ? held : undefined;
}

function useForm<Values extends object>(document: SharedDocument): SharedForm<Values> {
  const standing = useSyncExternalStore(document.subscribe, () => document.standing);
  const edits = useMemo(() => {
    const { doc } = document;
    let count = 0;
    function subscribe(onChange: () => void): () => void {
      let timer: ReturnType<typeof setTimeout>;
      function now(): void {
        count += 1;
        onChange();
      }
      function soon(): void {
        clearTimeout(timer);
        timer = setTimeout(now, TEXTS_FOLLOW_MS);
      }
      const short = [valuesIn(doc), titleIn(doc), textFieldsIn(doc)];
      for (const each of short) each.observe(now);
      doc.on('update', soon);
      now();
      return () => {
        for (const each of short) each.unobserve(now);
        doc.off('update', soon);
        clearTimeout(timer);
      };
    }
    return { subscribe, read: () => count };
  }, [document]);
  useSyncExternalStore(edits.subscribe, edits.read);
  return formOf(document, standing);
}

function Connecting(): ReactElement {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSlow ? (
    <Alert severity="info">{t('Waiting for the portal. The text opens as soon as it answers.')}</Alert>
  ) : (
    <RowsSkeleton />
  );
}

interface WithSharedProps<Values extends object> {
  name: DocumentName;
  children: (form: SharedForm<Values>) => ReactNode;
}

function Opened<Values extends object>({
  document,
  children,
}: Pick<WithSharedProps<Values>, 'children'> & { document: SharedDocument }): ReactElement {
  const form = useForm<Values>(document);
  const userId = useSession().user.id;
  const { isLoaded, refusal, mayWrite } = document.standing;
  useEffect(() => void (mayWrite && takeOldDraft(userId, document)), [userId, document, mayWrite]);
  function discard(): void {
    document.outbox.remove(...document.outbox.entries);
    location.reload();
  }
  if (!isLoaded) return refusal ? <Alert severity="error">{refusal}</Alert> : <Connecting />;
  return (
    <>
      {document.state === 'barred' ? (
        <Alert
          severity="error"
          sx={{ mb: 3 }}
          action={
            <Button color="inherit" onClick={discard}>
              {t('Discard them')}
            </Button>
          }
        >
          {t('{refusal} Your last changes show below but are not saved. Copy what you need.', {
            refusal: refusal ?? t('This text is no longer open to you for changes.'),
          })}
        </Alert>
      ) : (
        refusal && (
          <Alert severity="error" sx={{ mb: 3 }}>
            {refusal}
          </Alert>
        )
      )}
      {children(form)}
    </>
  );
}

/** Opens a record's shared document, and shows what a page shows until it has one. */
export function WithShared<Values extends object>({ name, children }: WithSharedProps<Values>): ReactElement {
  const document = useDocument(name);
  return document ? (
    <Opened key={name} document={document}>
      {children}
    </Opened>
  ) : (
    <RowsSkeleton />
  );
}

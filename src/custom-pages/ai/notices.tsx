import { Alert, Box, LinearProgress, Link, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { t } from '@contract/i18n';
import { escapeRegExp } from '@contract/prose';
import type { AiState, Fact } from '@contract/schemas/ai';
import { showControls } from '@contract/text';
import { useActsAs, useSession } from '../../state/session';
import { rich } from '../../ui/rich';
import type { Run } from './useRun';

const SHOWN_CHARACTERS = 80;
const SHOWN_FACTS = 20;
const FACT_WORDS: Record<Fact['kind'], string> = {
  code: t('the code'),
  address: t('the address'),
  image: t('the image'),
  identifier: t('the identifier'),
  figure: t('the figure::number'),
  mask: t('a mask that stands for nothing,'),
};

/** Why there is no model to ask, and who can change that. */
export function Unavailable({ state }: { state: Exclude<AiState, 'ready'> }): ReactElement {
  const actsAs = useActsAs();
  const { accountType } = useSession().user;
  const linkTo = (to: string): Record<'link', (text: ReactNode) => ReactNode> => ({
    link: (text) => (
      <Link component={RouterLink} to={to} underline="always" color="inherit">
        {text}
      </Link>
    ),
  });
  const [ofCompany, ofFirm] = [linkTo('/app/settings/company'), linkTo('/app/settings/admin?tab=ai')];
  const isOwn = accountType === 'customer';
  if (state === 'unconsented') {
    return (
      <Alert severity="info">
        {isOwn
          ? t('The model is run by an outside provider, so nothing is sent to it without your company’s consent.')
          : t(
              'The model is run by an outside provider, so nothing is sent to it without this customer’s consent.',
            )}{' '}
        {actsAs('customer-admin') && rich('You can give it in the <link>company settings</link>.', ofCompany)}
        {actsAs('admin') && rich('If they gave it in writing, record it in the <link>AI settings</link>.', ofFirm)}
        {!actsAs('admin', 'customer-admin') && t('Its admin can give it in the company settings.')}
      </Alert>
    );
  }
  if (state === 'forbidden') {
    return (
      <Alert severity="info">
        {isOwn
          ? t('Your company does not allow AI on its data, so nothing is sent to a model.')
          : t('This customer does not allow AI on its data, so nothing is sent to a model.')}{' '}
        {actsAs('customer-admin')
          ? rich('You can allow it in the <link>company settings</link>.', ofCompany)
          : t('Its admin can allow it in the company settings.')}
      </Alert>
    );
  }
  return (
    <Alert severity="info">
      {t('No AI model is set.')}{' '}
      {actsAs('admin')
        ? rich('Choose one in the <link>AI settings</link>.', ofFirm)
        : accountType === 'staff'
          ? t('An admin can choose one under Admin settings, AI.')
          : t('Ask the testing firm to switch it on.')}
    </Alert>
  );
}

export function Progress({ run: { step = 1, steps = 1, text } }: { run: Run }): ReactElement {
  return (
    <div>
      <Typography role="status" color="textSecondary" sx={{ mb: 1 }}>
        {text ? t('The model is writing') : t('The model is reading')}
        {steps > 1 && `, ${t('step {step} of {steps}', { step, steps })}`}…
      </Typography>
      <LinearProgress aria-label={t('The model is at work')} />
    </div>
  );
}

export function Notes({ notes }: { notes: string[] }): ReactElement[] {
  return notes.map((note) => (
    <Alert key={note} severity="info">
      {note}
    </Alert>
  ));
}

export function FactList({ lead, facts }: { lead: string; facts: Fact[] }): ReactElement | null {
  if (facts.length === 0) return null;
  const short = (text: string): string =>
    text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
  return (
    <Alert severity="warning" sx={{ overflowWrap: 'anywhere' }}>
      {lead}
      <Box component="ul" sx={{ m: 0, pl: 2.5 }}>
        {facts.slice(0, SHOWN_FACTS).map(({ kind, text }) => (
          <li key={kind + text}>
            {FACT_WORDS[kind]} <code>{showControls(short(text))}</code>
          </li>
        ))}
        {facts.length > SHOWN_FACTS && <li>{t('and {count} more', { count: facts.length - SHOWN_FACTS })}</li>}
      </Box>
    </Alert>
  );
}

/** The text cut so that every second piece is one of these words. */
export function splitAt(text: string, words: string[]): string[] {
  if (words.length === 0) return [text];
  const any = words.toSorted((a, b) => b.length - a.length).map(escapeRegExp);
  return text.split(new RegExp(`(?<![\\w])(?<!\\w[.-])(${any.join('|')})(?!\\d|[.,]\\d)`, 'i'));
}

/** Highlights what the model was not given. */
export function Marked({ text, facts }: { text: string; facts: Fact[] }): ReactNode[] {
  const words = facts.map((fact) => fact.text);
  return splitAt(showControls(text), words).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <Box
        key={index}
        component="mark"
        title={t('The model was not given this')}
        sx={{ color: 'inherit', bgcolor: 'rgb(255 196 0 / 0.4)', outline: '1px dashed', borderRadius: 0.25 }}
      >
        {piece}
      </Box>
    ),
  );
}

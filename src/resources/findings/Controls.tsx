import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { FRAMEWORK_KEYS, FRAMEWORKS, idsIn, type Framework } from '@contract/controls';
import { t } from '@contract/i18n';
import type { Finding } from '@contract/schemas/findings';
import { dataProvider } from '../../dataProvider';
import { useRead } from '../../dataProvider/hooks';
import { Facts } from '../../ui/Facts';
import { FormDialog } from '../../ui/forms/FormDialog';
import { Text } from '../../ui/forms/inputs';

type Typed = Record<Framework, string | null>;

const idsTyped = (text: string | null): string[] => text?.toUpperCase().match(/[^\s,;]+/g) ?? [];
const byFramework = (controls: string[]): Typed =>
  Object.fromEntries(FRAMEWORK_KEYS.map((key) => [key, idsIn(controls, key).join(', ')])) as Typed;

function MapControls({
  id,
  controls,
  suggested,
}: {
  id: string;
  controls: string[];
  suggested: string[];
}): ReactElement {
  const suggestions = byFramework(suggested);
  return (
    <FormDialog<Typed>
      label={controls.length > 0 ? t('Change controls') : t('Map to controls')}
      button={{ size: 'small' }}
      text={t(
        'The customer sees what you confirm here as soon as it sees the finding. Suggestions come from the CWE: check each.',
      )}
      submitLabel={t('Confirm')}
      done={t('The controls are confirmed.')}
      initial={controls.length > 0 ? byFramework(controls) : suggestions}
      submit={(typed) => {
        const all = FRAMEWORK_KEYS.flatMap((key) => idsTyped(typed[key]).map((each) => `${key}:${each}`));
        return dataProvider.call('POST /findings/:id/controls', { id, body: { controls: all } });
      }}
    >
      {FRAMEWORK_KEYS.map((key) => {
        const { name, example, form } = FRAMEWORKS[key];
        const problemIn = (text: string | null): string | undefined => {
          const wrong = idsTyped(text).find((each) => !form.test(each));
          return wrong && t('{wrong} is not an id such as {example}.', { wrong, example });
        };
        const help = suggestions[key]
          ? t('Suggested: {key}', { key: suggestions[key] })
          : t('Such as {example}, with commas between.', { example });
        return <Text key={key} source={key} label={name} helperText={help} validate={problemIn} />;
      })}
    </FormDialog>
  );
}

export function Controls({ finding: { id, can } }: { finding: Finding }): ReactElement | null {
  const { data } = useRead('GET /findings/:id/controls', { id });
  if (!data || (data.controls.length === 0 && !can.includes('edit'))) return null;
  const confirmed = byFramework(data.controls);
  return (
    <Stack spacing={1}>
      {data.controls.length > 0 && (
        <Facts
          title={t('Controls')}
          facts={Object.fromEntries(FRAMEWORK_KEYS.map((key) => [FRAMEWORKS[key].name, confirmed[key] || undefined]))}
        />
      )}
      {can.includes('edit') && <MapControls id={id} {...data} />}
    </Stack>
  );
}

import { useEffect, useState, type ReactElement } from 'react';
import { AutocompleteInput, BooleanInput, SelectInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import { BUNDLED_FAMILIES, DesignLook, type DesignStyle, type ReportDesign } from '@contract/schemas/report-designs';
import { dataProvider } from '../../../../dataProvider';
import { useAll } from '../../../../dataProvider/hooks';
import { choicesOf } from '../../../../ui/format';
import { InputRow, REQUIRED, Text } from '../../../../ui/forms/inputs';
import { SettingsForm } from '../../../../ui/forms/SettingsForm';
import { DesignFiles } from './DesignFiles';
import { changedLook } from './changed-look';
import { WithSample } from './WithSample';

export const STYLE_LABELS: Record<DesignStyle, string> = {
  classic: t('Classic: a band on the cover, light tables'),
  formal: t('Formal: serif type, centered cover, ruled tables'),
  bold: t('Bold: a full cover, a banner for each finding'),
};
const PAPERS = choicesOf({ a4: 'A4', letter: t('Letter') });
const COVERS = choicesOf({ band: t('In color'), plain: t('On white') });
const PAUSE_MS = 500;

/** Hands on what is being chosen, whenever it is complete. */
function Watcher({ onLook }: { onLook: (json: string) => void }): null {
  const json = JSON.stringify(DesignLook.safeParse(useWatch({ name: 'look' })).data) as string | undefined;
  useEffect(() => {
    const timer = setTimeout(() => json && onLook(json), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [json, onLook]);
  return null;
}

export function DesignEditor({ design }: { design: ReportDesign }): ReactElement {
  const { id, name, vendorId, isDefault, version } = design;
  const [opened] = useState(design);
  const [look, setLook] = useState(JSON.stringify(design.look));
  const families = new Set([...BUNDLED_FAMILIES, ...(useAll('reportfonts').data ?? []).map(({ family }) => family)]);
  const font = {
    choices: [...families].map((family) => ({ id: family, name: family })),
    parse: (family: string) => family ?? '',
    sx: { mt: 0 },
  };
  const partners = useAll('partners').data ?? [];
  const color = { placeholder: '#1B5FB0', helperText: t('Empty for the brand’s color.') };
  return (
    <WithSample name={name} query={{ designId: id, look }} version={version}>
      <SettingsForm
        title={t('Design')}
        draft={id}
        initial={{ name, vendorId, look: opened.look }}
        save={(changes, before) =>
          dataProvider.call('POST /reportdesigns/:id', { id, body: changedLook(changes, before) })
        }
      >
        <Watcher onLook={setLook} />
        <Text source="name" label={t('Name')} validate={REQUIRED} />
        <SelectInput source="look.style" label={t('Style')} choices={choicesOf(STYLE_LABELS)} validate={REQUIRED} />
        <InputRow>
          <SelectInput source="look.cover" label={t('Cover')} choices={COVERS} validate={REQUIRED} sx={{ mt: 0 }} />
          <SelectInput source="look.paper" label={t('Paper')} choices={PAPERS} validate={REQUIRED} sx={{ mt: 0 }} />
        </InputRow>
        <InputRow>
          <Text source="look.coverColor" label={t('Cover color')} {...color} />
          <Text source="look.headingColor" label={t('Heading color')} {...color} />
        </InputRow>
        <InputRow>
          <SelectInput source="look.bodyFont" label={t('Font for text')} emptyText={t('The style’s own')} {...font} />
          <SelectInput
            source="look.headingFont"
            label={t('Font for headings')}
            emptyText={t('As the text')}
            {...font}
          />
        </InputRow>
        <BooleanInput source="look.numbered" label={t('Number the sections')} helperText={false} />
        <BooleanInput source="look.findingPerPage" label={t('Start each finding on a new page')} helperText={false} />
        <BooleanInput
          source="look.templateForPartners"
          label={t('Use its files under a partner’s branding too')}
          helperText={t('Leave this off if the artwork, letterhead or template shows your own name.')}
        />
        {!isDefault && (
          <AutocompleteInput
            source="vendorId"
            label={t('A partner’s own design')}
            choices={partners}
            optionText="name"
            helperText={t('All of this partner’s customers then get it, whatever their report’s type.')}
          />
        )}
      </SettingsForm>
      <DesignFiles design={design} />
    </WithSample>
  );
}

import { useEffect, useState, type ReactElement } from 'react';
import { AutocompleteInput, BooleanInput, SelectInput } from 'react-admin';
import { useWatch } from 'react-hook-form';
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
  classic: 'Classic: a band on the cover, light tables',
  formal: 'Formal: serif type, centered cover, ruled tables',
  bold: 'Bold: a full cover, a banner for each finding',
};
const PAPERS = choicesOf({ a4: 'A4', letter: 'Letter' });
const COVERS = choicesOf({ band: 'In color', plain: 'On white' });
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
  const color = { placeholder: '#1B5FB0', helperText: 'Empty for the brand’s color.' };
  return (
    <WithSample name={name} query={{ designId: id, look }} version={version}>
      <SettingsForm
        title="Design"
        draft={id}
        initial={{ name, vendorId, look: opened.look }}
        save={(changes, before) =>
          dataProvider.call('POST /reportdesigns/:id', { id, body: changedLook(changes, before) })
        }
      >
        <Watcher onLook={setLook} />
        <Text source="name" label="Name" validate={REQUIRED} />
        <SelectInput source="look.style" label="Style" choices={choicesOf(STYLE_LABELS)} validate={REQUIRED} />
        <InputRow>
          <SelectInput source="look.cover" label="Cover" choices={COVERS} validate={REQUIRED} sx={{ mt: 0 }} />
          <SelectInput source="look.paper" label="Paper" choices={PAPERS} validate={REQUIRED} sx={{ mt: 0 }} />
        </InputRow>
        <InputRow>
          <Text source="look.coverColor" label="Cover color" {...color} />
          <Text source="look.headingColor" label="Heading color" {...color} />
        </InputRow>
        <InputRow>
          <SelectInput source="look.bodyFont" label="Font for text" emptyText="The style’s own" {...font} />
          <SelectInput source="look.headingFont" label="Font for headings" emptyText="As the text" {...font} />
        </InputRow>
        <BooleanInput source="look.numbered" label="Number the sections" helperText={false} />
        <BooleanInput source="look.findingPerPage" label="Start each finding on a new page" helperText={false} />
        <BooleanInput
          source="look.templateForPartners"
          label="Use its files under a partner’s branding too"
          helperText="Leave this off if the artwork, letterhead or template shows your own name."
        />
        {!isDefault && (
          <AutocompleteInput
            source="vendorId"
            label="A partner’s own design"
            choices={partners}
            optionText="name"
            helperText="All of this partner’s customers then get it, whatever their report’s type."
          />
        )}
      </SettingsForm>
      <DesignFiles design={design} />
    </WithSample>
  );
}

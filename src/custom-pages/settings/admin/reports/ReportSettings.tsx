import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, SelectInput } from 'react-admin';
import { REPORT_FORMAT_LABELS } from '@contract/labels';
import type { ReportSettings as Settings } from '@contract/schemas/reports';
import { download } from '../../../../dataProvider/download';
import { api } from '../../../../dataProvider/http';
import { ActionButton } from '../../../../ui/ActionButton';
import { InputRow, REQUIRED, Text } from '../../../../ui/forms/inputs';
import { Section } from '../../../../ui/Section';
import { SettingRow, WithReply } from '../../parts';
import { SettingsForm } from '../../SettingsForm';
import { SectionsInput } from './SectionsInput';
import { WordTemplate } from './WordTemplate';

const PATH = 'settings/reports';
const PAPERS = [
  { id: 'a4', name: 'A4' },
  { id: 'letter', name: 'Letter' },
];
const COVERS = [
  { id: 'band', name: 'Title on a band of color' },
  { id: 'plain', name: 'Title on white' },
];
const save = (changes: object): Promise<unknown> => api.post(PATH, changes);

export default function ReportSettings(): ReactElement {
  return (
    <WithReply<{ settings: Settings }> path={PATH}>
      {({ settings: { sections, template, ...look } }) => (
        <>
          <Section title="Sample" flush>
            <SettingRow
              title="See the result"
              text="A made-up report in the look that is saved now. Approved reports stay as they were."
            >
              {Object.entries(REPORT_FORMAT_LABELS).map(([format, label]) => (
                <ActionButton
                  key={format}
                  label={`Sample as ${label}`}
                  action={() => download(`${PATH}/sample?format=${format}`)}
                />
              ))}
            </SettingRow>
          </Section>
          <SettingsForm title="Cover and paper" initial={look} save={save}>
            <InputRow>
              <Text source="documentType" label="Name on the cover" validate={REQUIRED} />
              <Text source="classification" label="Classification" />
            </InputRow>
            <InputRow>
              <SelectInput source="cover" label="Cover" choices={COVERS} validate={REQUIRED} sx={{ mt: 0 }} />
              <SelectInput source="paper" label="Paper" choices={PAPERS} validate={REQUIRED} sx={{ mt: 0 }} />
            </InputRow>
            <InputRow>
              <Text
                source="coverColor"
                label="Cover color"
                placeholder="#1B5FB0"
                helperText="Empty for your brand’s color."
              />
              <Text
                source="headingColor"
                label="Heading color"
                placeholder="#1B5FB0"
                helperText="Empty for your brand’s color."
              />
            </InputRow>
            <Typography color="textSecondary" sx={{ py: 1 }}>
              The name, logo and footer come from the branding. A partner’s own branding overrules these colors.
            </Typography>
            <BooleanInput
              source="templateForPartners"
              label="Use the Word template under a partner’s branding too"
              helperText="Leave this off if the template shows your own name or logo."
            />
          </SettingsForm>
          <SettingsForm title="Sections" initial={{ sections }} save={save}>
            <SectionsInput />
          </SettingsForm>
          <WordTemplate template={template} />
        </>
      )}
    </WithReply>
  );
}

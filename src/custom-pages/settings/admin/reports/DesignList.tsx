import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { dataProvider } from '../../../../dataProvider';
import { useAll } from '../../../../dataProvider/hooks';
import { FileButton } from '../../../../ui/FileButton';
import { DeleteRow } from '../../../../ui/forms/DeleteRow';
import { FormDialog } from '../../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../../ui/forms/inputs';
import { Identity } from '../../../../ui/Identity';
import { Row, Rows } from '../../../../ui/Rows';
import { Section } from '../../../../ui/Section';
import { STYLE_LABELS } from './DesignEditor';
import { REPORT_SETTINGS } from './WithSample';

const FACE_LABELS = { Regular: t('Regular'), Bold: t('Bold'), Italic: t('Italic'), BoldItalic: t('Bold italic') };

const pathOf = (id: string): string => `${REPORT_SETTINGS}&design=${id}`;

export function DesignList(): ReactElement {
  const navigate = useNavigate();
  const add = async (body: { name: string }): Promise<void> =>
    navigate(pathOf((await dataProvider.call('POST /reportdesigns', { body })).reportDesign.id));
  const actions = (
    <FormDialog label={t('New design')} submitLabel={t('Add')} submit={add}>
      <Text source="name" label={t('Name')} validate={REQUIRED} />
    </FormDialog>
  );
  return (
    <Section title={t('Designs')} actions={actions} flush>
      <Rows list={useAll('reportdesigns')} empty={{ title: t('No designs'), text: t('Add one.') }}>
        {(designs) =>
          designs.map(({ id, name, vendor, look, template, can }) => (
            <Row
              key={id}
              actions={
                can.includes('delete') && (
                  <DeleteRow
                    name={name}
                    submit={() => dataProvider.call('DELETE /reportdesigns/:id', { id })}
                    done={t('Design deleted.')}
                  />
                )
              }
            >
              <Identity
                name={name}
                to={pathOf(id)}
                details={[
                  vendor && t('For the customers of {vendor}', { vendor: vendor.name }),
                  STYLE_LABELS[look.style],
                  template && t('With a Word template'),
                ]}
              />
            </Row>
          ))
        }
      </Rows>
    </Section>
  );
}

export function FontList(): ReactElement {
  const upload = (
    <FileButton
      label={t('Upload a font')}
      accept=".ttf,.otf"
      send={(file) => dataProvider.call('POST /reportfonts', { file })}
      done={t('Font added. Choose it in a design.')}
    />
  );
  return (
    <Section title={t('Fonts')} actions={upload} flush>
      <Rows
        list={useAll('reportfonts')}
        empty={{
          title: t('No fonts of your own'),
          text: t('Upload a TTF or OTF file for each of regular, bold, italic and bold italic.'),
        }}
      >
        {(fonts) =>
          fonts.map(({ id, family, face, name }) => (
            <Row
              key={id}
              actions={
                <DeleteRow
                  name={name}
                  submit={() => dataProvider.call('DELETE /reportfonts/:id', { id })}
                  done={t('Font deleted.')}
                />
              }
            >
              <Identity name={family} details={[FACE_LABELS[face], name]} />
            </Row>
          ))
        }
      </Rows>
    </Section>
  );
}

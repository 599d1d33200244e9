import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { fieldLabel } from '@contract/text';
import { dataProvider } from '../../../../dataProvider';
import { useAll } from '../../../../dataProvider/hooks';
import { FileButton } from '../../../../ui/FileButton';
import { FormDialog } from '../../../../ui/forms/FormDialog';
import { REQUIRED, Text } from '../../../../ui/forms/inputs';
import { Identity } from '../../../../ui/Identity';
import { QUIET, Row, Rows } from '../../../../ui/Rows';
import { Section } from '../../../../ui/Section';
import { STYLE_LABELS } from './DesignEditor';
import { REPORT_SETTINGS } from './WithSample';

const pathOf = (id: string): string => `${REPORT_SETTINGS}&design=${id}`;

export function DesignList(): ReactElement {
  const navigate = useNavigate();
  const add = async (body: { name: string }): Promise<void> =>
    navigate(pathOf((await dataProvider.call('POST /reportdesigns', { body })).reportDesign.id));
  const actions = (
    <FormDialog label="New design" submitLabel="Add" submit={add}>
      <Text source="name" label="Name" validate={REQUIRED} />
    </FormDialog>
  );
  return (
    <Section title="Designs" actions={actions} flush>
      <Rows list={useAll('reportdesigns')} empty={{ title: 'No designs', text: 'Add one.' }}>
        {(designs) =>
          designs.map(({ id, name, vendor, look, template, can }) => (
            <Row
              key={id}
              actions={
                can.includes('delete') && (
                  <FormDialog
                    label="Delete"
                    button={QUIET}
                    title={`Delete “${name}”?`}
                    isDestructive
                    isFinal
                    submit={() => dataProvider.call('DELETE /reportdesigns/:id', { id })}
                    done="Design deleted."
                  />
                )
              }
            >
              <Identity
                name={name}
                to={pathOf(id)}
                details={[
                  vendor && `For the customers of ${vendor.name}`,
                  STYLE_LABELS[look.style],
                  template && 'With a Word template',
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
      label="Upload a font"
      accept=".ttf,.otf"
      send={(file) => dataProvider.call('POST /reportfonts', { file })}
      done="Font added. Choose it in a design."
    />
  );
  return (
    <Section title="Fonts" actions={upload} flush>
      <Rows
        list={useAll('reportfonts')}
        empty={{
          title: 'No fonts of your own',
          text: 'Upload a TTF or OTF file for each of regular, bold, italic and bold italic.',
        }}
      >
        {(fonts) =>
          fonts.map(({ id, family, face, name }) => (
            <Row
              key={id}
              actions={
                <FormDialog
                  label="Delete"
                  button={QUIET}
                  title={`Delete ${name}?`}
                  isDestructive
                  isFinal
                  submit={() => dataProvider.call('DELETE /reportfonts/:id', { id })}
                  done="Font deleted."
                />
              }
            >
              <Identity name={family} details={[fieldLabel(face).trim(), name]} />
            </Row>
          ))
        }
      </Rows>
    </Section>
  );
}

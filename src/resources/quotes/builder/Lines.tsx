import { Box, Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useFieldArray, useWatch } from 'react-hook-form';
import { t } from '@contract/i18n';
import type { Reference } from '@contract/schemas/common';
import { Section } from '../../../ui/Section';
import { byCategory } from '../../catalog/categories';
import { LineInputs } from './LineInputs';
import { useSeller, type Catalog, type QuoteValues } from './values';

export function Lines({ catalog, projects }: { catalog: Catalog; projects: Reference[] }): ReactElement {
  const { fields, append, remove } = useFieldArray<QuoteValues, 'lines'>({ name: 'lines' });
  const currency = useWatch<QuoteValues, 'currency'>({ name: 'currency' });
  const isResold = useSeller()?.isHouse === false;
  const onSale = catalog.services.filter(({ active, dayRates }) => active && dayRates?.[currency] !== undefined);
  return (
    <>
      {fields.map((line, index) => (
        <LineInputs
          key={line.id}
          {...{ index, line, catalog, currency, isResold, projects }}
          onRemove={() => remove(index)}
        />
      ))}
      <Section
        title={t('Add a service')}
        actions={
          <Button size="small" onClick={() => append({ answers: {} })}>
            {t('Add a free-text line')}
          </Button>
        }
      >
        <Stack spacing={1.5}>
          {byCategory(onSale).map(([category, services]) => (
            <Box key={category} sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, alignItems: 'center' }}>
              <Typography variant="caption" color="textSecondary" sx={{ width: { xs: '100%', sm: 104 } }}>
                {category}
              </Typography>
              {services.map(({ id, name }) => (
                <Button key={id} variant="outlined" size="small" onClick={() => append({ serviceId: id, answers: {} })}>
                  {name}
                </Button>
              ))}
            </Box>
          ))}
        </Stack>
      </Section>
    </>
  );
}

import { Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import type { Subscription } from '@contract/schemas/subscriptions';
import { Identity } from '../../ui/Identity';
import { fromTablet } from '../../ui/lists/RecordTable';
import { Section } from '../../ui/Section';
import { priceIn } from './SubscriptionTable';

export function SubscriptionLines({ subscription }: { subscription: Subscription }): ReactElement {
  const isPriced = typeof subscription.total === 'number';
  return (
    <Section title={t('Assessments bought')} flush>
      <Table sx={{ '& td, & th': { px: { xs: 1, sm: 2 } }, '& tbody tr:last-child td': { border: 0 } }}>
        <TableHead>
          <TableRow>
            <TableCell>{t('Project')}</TableCell>
            <TableCell align="right">{t('Bought')}</TableCell>
            <TableCell align="right">{t('Used')}</TableCell>
            <TableCell align="right">{t('Left')}</TableCell>
            {isPriced && (
              <TableCell align="right" sx={fromTablet}>
                {t('Price')}
              </TableCell>
            )}
          </TableRow>
        </TableHead>
        <TableBody>
          {subscription.lines.map(({ id, name, project, days, price, ...line }) => (
            <TableRow key={id}>
              <TableCell>
                <Identity
                  name={project?.name ?? name}
                  to={project ? `/app/projects/${project.id}` : undefined}
                  details={
                    project
                      ? [
                          project.name !== name && name,
                          t('{days, plural, one {# day} other {# days}} each', { days }),
                          line.assessmentsBooked > 0 &&
                            t('{assessmentsBooked} scheduled', { assessmentsBooked: line.assessmentsBooked }),
                          line.assessmentsCancelled > 0 &&
                            t('{assessmentsCancelled} cancelled', { assessmentsCancelled: line.assessmentsCancelled }),
                        ]
                      : []
                  }
                />
              </TableCell>
              {[line.assessmentsPerTerm, line.assessmentsUsed, line.assessmentsLeft].map((count, column) => (
                <TableCell key={column} align="right">
                  {project && count}
                </TableCell>
              ))}
              {isPriced && (
                <TableCell align="right" sx={fromTablet}>
                  {priceIn(subscription, price)}
                </TableCell>
              )}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </Section>
  );
}

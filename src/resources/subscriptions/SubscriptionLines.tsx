import { Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactElement } from 'react';
import type { Subscription } from '@contract/schemas/subscriptions';
import { countOf } from '@contract/text';
import { Identity } from '../../ui/Identity';
import { fromTablet } from '../../ui/lists/RecordTable';
import { Section } from '../../ui/Section';
import { priceIn } from './SubscriptionTable';

export function SubscriptionLines({ subscription }: { subscription: Subscription }): ReactElement {
  const isPriced = typeof subscription.total === 'number';
  return (
    <Section title="Assessments bought" flush>
      <Table sx={{ '& td, & th': { px: { xs: 1, sm: 2 } }, '& tbody tr:last-child td': { border: 0 } }}>
        <TableHead>
          <TableRow>
            <TableCell>Project</TableCell>
            <TableCell align="right">Bought</TableCell>
            <TableCell align="right">Used</TableCell>
            <TableCell align="right">Left</TableCell>
            {isPriced && (
              <TableCell align="right" sx={fromTablet}>
                Price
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
                          `${countOf(days, 'day')} each`,
                          line.assessmentsBooked > 0 && `${line.assessmentsBooked} scheduled`,
                          line.assessmentsCancelled > 0 && `${line.assessmentsCancelled} cancelled`,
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

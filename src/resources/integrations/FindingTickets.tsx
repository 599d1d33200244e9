import { Link } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { TICKET_STATE_LABELS } from '@contract/integrations';
import { dataProvider } from '../../dataProvider';
import { ActionButton } from '../../ui/ActionButton';
import { Row } from '../../ui/Rows';
import { Section } from '../../ui/Section';
import { StatusChip, statusChipOf } from '../../ui/StatusChip';

const State = statusChipOf(TICKET_STATE_LABELS, { pending: 'info', open: 'warning', closed: 'success' });

export function FindingTickets({ findingId }: { findingId: string }): ReactElement | false {
  const { data: tickets = [] } = useQuery({
    queryKey: ['tickets', findingId],
    queryFn: async () =>
      (await dataProvider.call('GET /findings/:id/tickets', { id: findingId, background: true })).tickets,
    refetchInterval: ({ state }) => (state.data?.some((ticket) => ticket.state === 'pending') ? 2000 : false),
  });
  return (
    tickets.length > 0 && (
      <Section title={t('Tickets')} flush>
        {tickets.map(({ integration, state, key, link, isDelayed }) => (
          <Row
            key={integration.id}
            actions={
              <>
                {isDelayed && state !== 'gone' && (
                  <StatusChip label={t('Delayed: your admin can see why')} tone="error" />
                )}
                {state && <State state={state} />}
                {(!state || state === 'gone') && (
                  <ActionButton
                    label={t('Create ticket')}
                    button={{ size: 'small' }}
                    action={() =>
                      dataProvider.call('POST /findings/:id/tickets', {
                        id: findingId,
                        body: { integrationId: integration.id },
                      })
                    }
                  />
                )}
              </>
            }
          >
            <strong>{integration.name}</strong>
            {link && (
              <Link href={link} target="_blank" rel="noreferrer">
                {key}
              </Link>
            )}
          </Row>
        ))}
      </Section>
    )
  );
}

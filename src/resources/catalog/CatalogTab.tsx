import { Box, Button, Link, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink, useSearchParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import type { Question, Service } from '@contract/schemas/catalog';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { useAll } from '../../dataProvider/hooks';
import { ActionButton } from '../../ui/ActionButton';
import { EmptyState } from '../../ui/EmptyState';
import { Facts } from '../../ui/Facts';
import { Identity } from '../../ui/Identity';
import { HistoryButton } from '../../ui/history/offer';
import { SortableList } from '../../ui/lists/SortableList';
import { QUIET } from '../../ui/MoreActions';
import { Section } from '../../ui/Section';
import { RowsSkeleton } from '../../ui/Skeletons';
import { StatusChip } from '../../ui/StatusChip';
import { byCategory } from './categories';
import { NewQuestion, QuestionActions, TYPE_LABELS } from './QuestionForm';
import { EditService, NewService } from './ServiceForm';

const ratesOf = ({ dayRates = {} }: Service): string =>
  Object.entries(dayRates)
    .map(([currency, rate]) => formatMoney(rate, currency))
    .join(', ') || t('No day rate');

function effectOf({ type, daysPerUnit, choices }: Question): string | false {
  if (type === 'choice') return choices.map(({ label, days }) => `${label} +${days}`).join(', ');
  return (
    type !== 'text' &&
    `+${t('{count, plural, one {# day} other {# days}}', { count: daysPerUnit })} ${type === 'number' ? 'each' : t('for a yes')}`
  );
}

function ServiceDetails({ service }: { service: Service }): ReactElement {
  const questions = useAll(`services/${service.id}/questions`).data;
  const types = useAll('reporttypes').data ?? [];
  const checklists = useAll('checklists').data ?? [];
  return (
    <>
      <Link component={RouterLink} to="?tab=catalog">
        {t('All services')}
      </Link>
      <Section
        title={service.name}
        actions={
          <>
            <HistoryButton resource="services" id={service.id} />
            <EditService service={service} />
          </>
        }
      >
        <Facts
          facts={{
            [t('Status')]: service.active ? t('On sale') : t('Not on sale'),
            [t('Category')]: service.category,
            [t('Base effort')]: t('{count, plural, one {# day} other {# days}}', { count: service.baseDays }),
            [t('Day rate')]: ratesOf(service),
            [t('Report type')]: types.find(({ id, isDefault }) =>
              service.reportTypeId ? id === service.reportTypeId : isDefault,
            )?.name,
            [t('Checklist')]: service.checklistId
              ? checklists.find(({ id }) => id === service.checklistId)?.name
              : t('The items of its methodology'),
            [t('Description')]: service.description,
          }}
        />
      </Section>
      <Section title={t('Scoping questions')} actions={<NewQuestion serviceId={service.id} />} flush>
        {!questions && <RowsSkeleton />}
        {questions?.length === 0 && (
          <EmptyState title={t('No questions yet')} text={t('Without any, this service always takes its base days.')} />
        )}
        <SortableList
          items={questions ?? []}
          nameOf={({ text }) => text}
          save={(items) => dataProvider.call('POST /questions/order', { body: { items } })}
        >
          {(question) => (
            <>
              <Identity
                name={question.text}
                details={[TYPE_LABELS[question.type], question.required && t('Required'), effectOf(question)]}
              />
              <QuestionActions question={question} />
            </>
          )}
        </SortableList>
      </Section>
    </>
  );
}

export default function CatalogTab(): ReactElement {
  const [query] = useSearchParams();
  const { data: services, error, refetch } = useAll('services');
  if (error && !services) {
    return (
      <EmptyState title={t('The catalog could not be loaded')} text={messageOf(error)}>
        <Button onClick={() => void refetch()}>{t('Try again')}</Button>
      </EmptyState>
    );
  }
  if (!services) return <RowsSkeleton />;
  const opened = services.find(({ id }) => id === query.get('service'));
  if (opened) return <ServiceDetails key={opened.id} service={opened} />;

  const groups = byCategory(services);
  const save = (items: string[]): Promise<unknown> => dataProvider.call('POST /services/order', { body: { items } });
  const raise = (place: number): Promise<unknown> =>
    save(
      groups
        .toSpliced(place - 1, 2, ...groups.slice(place - 1, place + 1).toReversed())
        .flatMap(([, members]) => members.map(({ id }) => id)),
    );
  return (
    <>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 2, alignItems: 'center', justifyContent: 'space-between' }}>
        <Typography color="textSecondary">
          {t('Sellers see the services in this order. Open one for its questions and rates.')}
        </Typography>
        <NewService />
      </Box>
      {groups.map(([category, members], place) => (
        <Section
          key={category}
          title={category}
          flush
          actions={
            place > 0 && <ActionButton label={t('Move category up')} button={QUIET} action={() => raise(place)} />
          }
        >
          <SortableList items={members} nameOf={({ name }) => name} save={save}>
            {(service) => (
              <>
                <Identity
                  name={service.name}
                  to={`?tab=catalog&service=${service.id}`}
                  details={[
                    t('From {baseDays, plural, one {# day} other {# days}}', { baseDays: service.baseDays }),
                    ratesOf(service),
                  ]}
                />
                {!service.active && <StatusChip label={t('Not on sale')} />}
              </>
            )}
          </SortableList>
        </Section>
      ))}
    </>
  );
}

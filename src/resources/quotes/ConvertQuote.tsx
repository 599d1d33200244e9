import type { ReactElement } from 'react';
import { DateInput } from 'react-admin';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import type { Quote } from '@contract/schemas/quotes';
import { dataProvider } from '../../dataProvider';
import { FormDialog, MAIN } from '../../ui/forms/FormDialog';
import { Text } from '../../ui/forms/inputs';

interface Values {
  startsOn?: string | null;
  /** By line. */
  projectNames?: Record<string, string | undefined>;
}

const WHAT_HAPPENS: Record<Quote['kind'], string> = {
  new: t('Each service becomes a project, with its assessments ready to schedule.'),
  renewal: t('The projects carry on, with these answers and the next term’s assessments.'),
  change: t('The lines join the running subscription, with their assessments ready to schedule.'),
};

export function ConvertQuote({ quote: { id, kind, lines } }: { quote: Quote }): ReactElement {
  const navigate = useNavigate();
  const needProjects = lines.filter(({ serviceId, projectId }) => serviceId && !projectId);

  async function convert({ startsOn, projectNames = {} }: Values): Promise<void> {
    const nameOf = (lineId: string): string => projectNames[lineId]?.trim() ?? '';
    const lineIds = needProjects.map((line) => line.id);
    const groups = [...new Set(lineIds.map(nameOf))]
      .filter(Boolean)
      .map((name) => ({ name, lineIds: lineIds.filter((each) => nameOf(each) === name) }));
    const { subscription } = await dataProvider.call('POST /quotes/:id/subscription', {
      id,
      body: {
        startsOn,
        groups,
      },
    });
    await navigate(`/app/subscriptions/${subscription.id}`);
  }

  return (
    <FormDialog
      label={t('Convert to subscription')}
      isFinal
      button={MAIN}
      text={`${WHAT_HAPPENS[kind]} ${needProjects.length > 1 ? t('Give services the same project name to test them together, with one report.') : ''}`}
      submit={convert}
      done={kind === 'change' ? t('Subscription extended.') : t('Subscription created.')}
    >
      {needProjects.map((line) => (
        <Text
          key={line.id}
          source={`projectNames.${line.id}`}
          label={t('Project for {line}', { line: line.name })}
          helperText={t('Empty names it after the service')}
        />
      ))}
      {kind !== 'change' && (
        <DateInput
          source="startsOn"
          label={t('First day of the term')}
          helperText={kind === 'new' ? t('Empty starts it today') : t('Empty starts it when the present term ends')}
        />
      )}
    </FormDialog>
  );
}

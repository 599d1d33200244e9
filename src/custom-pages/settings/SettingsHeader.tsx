import { Autocomplete, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { t } from '@contract/i18n';
import { useSession } from '../../state/session';
import { byName } from '../../ui/byName';
import { Identity } from '../../ui/Identity';
import { PageHeader } from '../../ui/PageHeader';
import { settingsFor, type Setting } from './findable';
import { useShownSetting } from './useShownSetting';

function FindSetting(): ReactElement {
  const settings = settingsFor(useSession().user);
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  return (
    <Autocomplete<Setting>
      autoHighlight
      forcePopupIcon={false}
      value={null}
      inputValue={typed}
      onInputChange={(_event, text, reason) => setTyped(reason === 'input' ? text : '')}
      onChange={(_event, found) => found && void navigate(found.to, { state: found.state })}
      options={typed.trim() ? byName(settings, typed) : settings}
      filterOptions={(all) => all}
      getOptionKey={({ to, label }) => `${to} ${label}`}
      noOptionsText={t('Nothing matches.')}
      renderOption={({ key, ...props }, { label, within }) => (
        <li key={key} {...props}>
          <Identity name={label} details={[within.join(' › ')]} />
        </li>
      )}
      renderInput={(params) => <TextField {...params} label={t('Find a setting')} margin="none" />}
      sx={{ width: 328, maxWidth: 'calc(100vw - 32px)' }}
    />
  );
}

/** The top of each settings page. Its search reaches the other two as well. */
export function SettingsHeader(props: { title: string; summary: string }): ReactElement {
  useShownSetting();
  return <PageHeader {...props} actions={<FindSetting />} />;
}

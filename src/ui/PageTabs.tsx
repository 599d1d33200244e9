import { Box, Stack, Tab, Tabs } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';

export interface PageTab {
  key: string;
  label: string;
  count?: number | null;
  content: ReactNode;
}

/** Tabs whose choice is in the address. Give `false` for one that this reader does not get. */
export function PageTabs({ tabs: offered }: { tabs: (PageTab | false)[] }): ReactElement {
  const tabs = offered.filter((tab) => tab !== false);
  const [query, setQuery] = useSearchParams();
  const current = tabs.find(({ key }) => key === query.get('tab')) ?? tabs[0];
  return (
    <div>
      <Tabs
        value={current?.key}
        onChange={(_event, tab: string) => setQuery({ tab }, { replace: true })}
        variant="scrollable"
        allowScrollButtonsMobile
        sx={{
          display: tabs.length > 1 ? undefined : 'none',
          mb: 2,
          minHeight: 44,
          borderBottom: 1,
          borderColor: 'divider',
          '& .MuiTabs-scrollButtons.Mui-disabled': { display: 'none' },
        }}
      >
        {tabs.map(({ key, label, count }) => (
          <Tab
            key={key}
            value={key}
            label={
              <span>
                {label}
                {typeof count === 'number' && (
                  <Box component="span" sx={{ ml: 0.5, fontWeight: 400 }}>
                    {' '}
                    {count}
                  </Box>
                )}
              </span>
            }
          />
        ))}
      </Tabs>
      <Stack key={current?.key} role="tabpanel" aria-label={current?.label} spacing={3}>
        {current?.content}
      </Stack>
    </div>
  );
}

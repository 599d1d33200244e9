import { Box, Stack, Tab, Tabs } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';

export interface PageTab {
  key: string;
  /** The keys of the tabs inside it, which open it too. */
  innerKeys?: string[];
  label: string;
  count?: number | null;
  content: ReactNode;
}

const PILLS = {
  minHeight: 0,
  border: 0,
  '& .MuiTabs-list': { flexWrap: 'wrap', gap: 0.5 },
  '& .MuiTab-root': { minHeight: 32, px: 1.5, py: 0.5, borderRadius: 4 },
  '& .MuiTab-root.Mui-selected': { bgcolor: 'background.paper', boxShadow: 'inset 0 0 0 1px' },
};

interface PageTabsProps {
  /** Give `false` for one that this reader does not get. */
  tabs: (PageTab | false)[];
  /** For a second row, inside one of the first row's tabs. */
  isInner?: boolean;
}

/** Tabs whose choice is in the address. */
export function PageTabs({ tabs: offered, isInner = false }: PageTabsProps): ReactElement {
  const tabs = offered.filter((tab) => tab !== false);
  const [query, setQuery] = useSearchParams();
  const current = tabs.find(({ key, innerKeys = [key] }) => innerKeys.includes(query.get('tab') ?? '')) ?? tabs[0];
  return (
    <div>
      <Tabs
        value={current?.key}
        onChange={(_event, tab: string) => setQuery({ tab }, { replace: true })}
        sx={{
          display: tabs.length > 1 ? undefined : 'none',
          mb: 2,
          borderBottom: 1,
          borderColor: 'divider',
          ...(isInner && PILLS),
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

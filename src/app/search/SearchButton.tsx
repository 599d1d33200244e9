import SearchIcon from '@mui/icons-material/SearchOutlined';
import { Box, Button } from '@mui/material';
import { lazy, Suspense, useEffect, useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';

const SearchDialog = lazy(() => import('./SearchDialog'));

export function SearchButton(): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      // An editor that has its own use for the key has taken it by now.
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
      event.preventDefault();
      setIsOpen(true);
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  return (
    <>
      <Button
        color="inherit"
        aria-label={t('Search everywhere (Ctrl K)')}
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setIsOpen(true)}
        sx={{ minWidth: 0, px: 1, gap: 1, color: 'text.secondary', fontWeight: 400 }}
      >
        <SearchIcon fontSize="small" />
        <Box component="span" sx={{ display: { xs: 'none', sm: 'flex' }, alignItems: 'center', gap: 1 }}>
          {t('Search')}
          <Box
            component="kbd"
            sx={{ typography: 'caption', px: 0.75, border: 1, borderColor: 'divider', borderRadius: 0.5 }}
          >
            {t('Ctrl K')}
          </Box>
        </Box>
      </Button>
      <Suspense>{isOpen && <SearchDialog onClose={() => setIsOpen(false)} />}</Suspense>
    </>
  );
}

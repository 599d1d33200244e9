import {
  alpha,
  darken,
  decomposeColor,
  getContrastRatio,
  lighten,
  useMediaQuery,
  type ThemeOptions,
} from '@mui/material';
import { useAtomValue } from 'jotai';
import { useMemo } from 'react';
import { BREAKPOINTS, DEFAULT_BRAND_COLOR, DIALOG_TRANSITION_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { brandingAtom, colorModeAtom } from '../state/shell';

const SURFACES = {
  light: {
    page: '#F5F6F8',
    card: '#FFFFFF',
    text: '#1A1F29',
    muted: '#58616F',
    border: '#828B99',
    hairline: '#E1E4EA',
  },
  dark: { page: '#101318', card: '#191D24', text: '#E8EBF0', muted: '#A0A9B8', border: '#717B8B', hairline: '#2C323C' },
};
const SIGNALS = {
  light: { error: '#B8321A', warning: '#875A00', success: '#1E6B3A', info: '#1B5FB0' },
  dark: { error: '#FF9F80', warning: '#EDC453', success: '#7FD6A0', info: '#86BBFA' },
};
// Above the 4.5 that text needs, to leave room for the tint behind a selected item.
const BRAND_CONTRAST = 5.5;

/** Mixing in white alone would turn a dark colour grey, so its channels are raised as well. */
function brighten(color: string, step: number): string {
  const raised = decomposeColor(color).values.map((channel) => Math.min(255, Math.round(channel * (1 + 3 * step))));
  return lighten(`rgb(${raised.join(', ')})`, step);
}

/** A brand's colour, made lighter or darker until it can be read as text. */
function readableBrand(color: string, mode: 'light' | 'dark'): string {
  const [shift, background] = mode === 'light' ? [darken, SURFACES.light.page] : [brighten, SURFACES.dark.card];
  let shade = color;
  for (let step = 0.04; step < 1 && getContrastRatio(shade, background) < BRAND_CONTRAST; step += 0.04)
    shade = shift(color, step);
  return shade;
}

const type = (size: number, line: number, fontWeight: number): Record<string, string | number> => ({
  fontSize: `${size / 16}rem`,
  lineHeight: line / size,
  fontWeight,
});

export function themeOptions(mode: 'light' | 'dark', brand: string): ThemeOptions {
  const { page, card, text, muted, border, hairline } = SURFACES[mode];
  const main = readableBrand(brand, mode);
  const onColor = mode === 'light' ? '#FFFFFF' : page;
  const signals = Object.entries(SIGNALS[mode]).map(([name, color]): [string, object] => [
    name,
    { main: color, contrastText: onColor },
  ]);
  return {
    breakpoints: { values: BREAKPOINTS },
    shape: { borderRadius: 8 },
    palette: {
      mode,
      primary: { main, contrastText: onColor },
      secondary: { main: muted },
      ...Object.fromEntries(signals),
      background: { default: page, paper: card },
      text: { primary: text, secondary: muted },
      divider: hairline,
    },
    typography: {
      fontFamily: '"Inter Variable", system-ui, sans-serif',
      h1: { ...type(24, 32, 600), letterSpacing: '-0.015em' },
      h2: type(16, 24, 600),
      h3: type(14, 20, 600),
      h6: type(18, 26, 600),
      body1: type(14, 20, 400),
      body2: type(14, 20, 400),
      caption: type(12, 16, 500),
      button: { ...type(14, 20, 600), textTransform: 'none' },
    },
    components: {
      MuiCssBaseline: {
        styleOverrides: {
          body: { overflowWrap: 'break-word' },
          'code, pre, kbd': { fontFamily: '"JetBrains Mono Variable", monospace', fontVariantLigatures: 'none' },
          'a:focus-visible, .Mui-focusVisible.MuiButtonBase-root, [tabindex="0"]:focus-visible': {
            outline: `2px solid ${main}`,
            outlineOffset: 1,
          },
          '@media (prefers-reduced-motion: reduce)': { '*': { transitionDuration: '0s !important' } },
        },
      },
      MuiAlert: {
        defaultProps: { closeText: t('Close') },
        styleOverrides: { message: { minWidth: 0, overflowWrap: 'anywhere' } },
      },
      MuiButton: {
        defaultProps: { disableElevation: true },
        styleOverrides: { root: { whiteSpace: 'nowrap' }, sizeMedium: { padding: '8px 16px' } },
      },
      MuiButtonBase: { defaultProps: { disableRipple: true } },
      MuiCard: { defaultProps: { variant: 'outlined' } },
      MuiDialog: {
        defaultProps: { transitionDuration: DIALOG_TRANSITION_MS, fullWidth: true },
        styleOverrides: {
          paper: {
            '@media (max-width: 599px)': {
              '&&:not(.MuiDialog-paperFullScreen)': { marginInline: 8, width: 'calc(100% - 16px)', maxWidth: 'none' },
            },
          },
        },
      },
      MuiDialogActions: { styleOverrides: { root: { flexWrap: 'wrap', rowGap: 8 } } },
      // Keeps a hint clear of the next input's label. A blank one only holds the place of an error.
      MuiFormHelperText: {
        styleOverrides: {
          root: { '&:not(:empty, :has(> span))': { marginBottom: 8 }, '&.Mui-disabled': { color: muted } },
        },
      },
      // react-admin gives its selects, and no other input, a margin.
      MuiFormControl: {
        defaultProps: { variant: 'outlined', size: 'small', fullWidth: true },
        styleOverrides: { marginDense: { marginTop: 0, marginBottom: 0 } },
      },
      MuiTextField: { defaultProps: { variant: 'outlined', size: 'small', fullWidth: true } },
      MuiAutocomplete: {
        defaultProps: {
          fullWidth: true,
          ...{ clearText: t('Clear'), closeText: t('Close'), openText: t('Open::verb') },
          ...{ loadingText: t('Loading…'), noOptionsText: t('No options') },
        },
      },
      MuiPagination: { defaultProps: { 'aria-label': t('Pages') } },
      MuiLink: { defaultProps: { underline: 'hover' } },
      MuiListItemButton: {
        styleOverrides: {
          root: { borderRadius: 8, '&.Mui-selected': { color: main, backgroundColor: alpha(main, 0.1) } },
        },
      },
      MuiOutlinedInput: {
        styleOverrides: { root: { backgroundColor: card }, notchedOutline: { borderColor: border } },
      },
      MuiPaper: { styleOverrides: { root: { backgroundImage: 'none' } } },
      // A row that is too long wraps. One that scrolled would hide tabs, and shift under the pointer as its arrows came.
      MuiTabs: {
        styleOverrides: { root: { minHeight: 0 }, list: { flexWrap: 'wrap' }, indicator: { display: 'none' } },
      },
      MuiTab: {
        styleOverrides: {
          root: {
            ...{ minWidth: 0, minHeight: 40, padding: '8px 10px', outlineOffset: '-2px !important' },
            '&.Mui-selected': { boxShadow: 'inset 0 -2px' },
          },
        },
      },
      MuiTableCell: {
        styleOverrides: {
          root: { borderColor: hairline, fontVariantNumeric: 'tabular-nums' },
          head: { ...type(12, 16, 600), color: muted, height: 40, whiteSpace: 'nowrap' },
        },
      },
    },
  };
}

export function useThemeOptions(): ThemeOptions {
  const prefersDark = useMediaQuery('(prefers-color-scheme: dark)', { noSsr: true });
  const mode = useAtomValue(colorModeAtom) ?? (prefersDark ? 'dark' : 'light');
  const brand = useAtomValue(brandingAtom)?.primaryColor ?? DEFAULT_BRAND_COLOR;
  return useMemo(() => themeOptions(mode, brand), [mode, brand]);
}

import { createRequire } from 'node:module';

/** Of each package only these few styles ship: the build copies them to `dist/fonts`. */
const STYLES = {
  'noto-sans/NotoSans': ['400Regular', '400Regular_Italic', '700Bold', '700Bold_Italic'],
  'jetbrains-mono/JetBrainsMono': ['400Regular', '700Bold'],
  'noto-sans-arabic/NotoSansArabic': ['400Regular', '700Bold'],
  'source-serif-4/SourceSerif4': ['400Regular', '400Regular_Italic', '700Bold', '700Bold_Italic'],
  'noto-sans-hebrew/NotoSansHebrew': ['400Regular', '700Bold'],
  'noto-sans-thai/NotoSansThai': ['400Regular', '700Bold'],
  'noto-emoji/NotoEmoji': ['400Regular'],
  'noto-sans-symbols-2/NotoSansSymbols2': ['400Regular'],
  'noto-sans-sc/NotoSansSC': ['400Regular'],
  'noto-sans-kr/NotoSansKR': ['400Regular'],
};

/** Where the fonts are in a checkout. */
export function fontSources(): string[] {
  const { resolve } = createRequire(import.meta.url);
  return Object.entries(STYLES).flatMap(([name, styles]) => {
    const [family, file] = name.split('/');
    return styles.map((style) => resolve(`@expo-google-fonts/${family}/${style}/${file}_${style}.ttf`));
  });
}

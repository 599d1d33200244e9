import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { browserCatalogs } from './scripts/browser-catalogs';

export default defineConfig({
  plugins: [react(), browserCatalogs()],
  resolve: { tsconfigPaths: true },
  // The content security policy allows no font from a data: address.
  build: { outDir: 'dist/browser', assetsInlineLimit: 0, manifest: true, chunkSizeWarningLimit: 1000 },
});

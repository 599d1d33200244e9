import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  // The content security policy allows no font from a data: address.
  build: { outDir: 'dist/browser', assetsInlineLimit: 0, manifest: true, chunkSizeWarningLimit: 1000 },
});

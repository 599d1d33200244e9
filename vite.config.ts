import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: 'dist/browser',
    // The content security policy allows no font from a data: address.
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
    manifest: true,
    chunkSizeWarningLimit: 1000,
  },
});

import { Alert, Box } from '@mui/material';
import {
  getDocument,
  GlobalWorkerOptions,
  type PDFDocumentProxy,
  type RenderTask,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?worker&url';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { messageOf } from '../../../dataProvider/failure';

GlobalWorkerOptions.workerSrc = workerUrl;

/** Drawn only while it is near the view. The last drawing stays until the next is whole, so nothing flickers or moves. */
function Page({ pdf, number, shape }: { pdf: PDFDocumentProxy; number: number; shape: number }): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const [isNear, setIsNear] = useState(false);
  const [ownShape, setOwnShape] = useState<number>();
  useEffect(() => {
    const element = frame.current as HTMLElement;
    const options = { root: element.parentElement, rootMargin: '600px' };
    const observer = new IntersectionObserver((seen) => setIsNear(seen.at(-1)?.isIntersecting === true), options);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    const element = frame.current as HTMLElement;
    if (!isNear) return element.replaceChildren();
    let task: RenderTask | undefined;
    let isWanted = true;
    async function draw(): Promise<void> {
      const page = await pdf.getPage(number);
      if (!isWanted) return;
      const scale = (element.clientWidth * Math.max(1.5, devicePixelRatio)) / page.getViewport({ scale: 1 }).width;
      const viewport = page.getViewport({ scale });
      const canvas = Object.assign(document.createElement('canvas'), {
        width: viewport.width,
        height: viewport.height,
      });
      task = page.render({ canvas, viewport });
      await task.promise;
      element.replaceChildren(canvas);
      setOwnShape(viewport.width / viewport.height);
    }
    // It is given up when a newer PDF comes.
    draw().catch(() => undefined);
    return () => {
      isWanted = false;
      task?.cancel();
    };
  }, [pdf, number, isNear]);
  return (
    <Box
      ref={frame}
      role="img"
      aria-label={t('Page {number}', { number })}
      sx={{
        aspectRatio: ownShape ?? shape,
        mb: 1,
        bgcolor: '#fff',
        boxShadow: 1,
        '& canvas': { display: 'block', width: '100%' },
      }}
    />
  );
}

/** The browser's own viewer cannot say where it is, and starts each new file at the top. */
export default function PdfPages({ url }: { url: string }): ReactElement {
  const [shown, setShown] = useState<{ pdf: PDFDocumentProxy; shape: number }>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    const loading = getDocument({ url, isEvalSupported: false, useWasm: false, disableRange: true });
    let state: 'loading' | 'shown' | 'dropped' = 'loading';
    async function load(): Promise<void> {
      const pdf = await loading.promise;
      const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 });
      if (state === 'dropped') return;
      state = 'shown';
      setShown({ pdf, shape: width / height });
      setProblem(undefined);
    }
    load().catch((error: unknown) => state === 'loading' && setProblem(messageOf(error)));
    return () => {
      if (state === 'loading') void loading.destroy();
      state = 'dropped';
    };
  }, [url]);
  useEffect(() => () => void shown?.pdf.destroy(), [shown]);
  return (
    <Box
      role="region"
      aria-label={t('The report as a PDF')}
      tabIndex={0}
      sx={{ height: 'calc(100dvh - 240px)', overflowY: 'scroll', p: 1, bgcolor: 'action.hover' }}
    >
      {problem && <Alert severity="error">{t('The PDF cannot be shown here. {problem}', { problem })}</Alert>}
      {shown &&
        Array.from({ length: shown.pdf.numPages }, (_none, index) => (
          <Page key={index} {...shown} number={index + 1} />
        ))}
    </Box>
  );
}

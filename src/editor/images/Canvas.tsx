import { Box } from '@mui/material';
import { useState, type KeyboardEvent, type PointerEvent, type ReactElement } from 'react';
import { t } from '@contract/i18n';
import { boxOf, MARK_COLOR, markPath, markThickness } from '@contract/image-marks';
import type { ImageEdit, Stroke } from '@contract/schemas/desk';

export type Tool = ImageEdit['marks'][number]['kind'] | 'crop';
export type Drawn = Stroke & { kind: Tool };
export interface Size {
  width: number;
  height: number;
}

interface CanvasProps {
  size: Size;
  tool: Tool;
  drawn: Drawn[];
  onDraw: (drawn: Drawn) => void;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const within = (value: number, most: number): number => Math.round(Math.min(Math.max(value, 0), most));

function Shape({ shape, size: { width, height } }: { shape: Drawn; size: Size }): ReactElement {
  const thickness = markThickness(width, height);
  if (shape.kind === 'blackout') return <rect {...boxOf(shape)} fill="#000" />;
  if (shape.kind === 'crop')
    return (
      <path d={`M0 0H${width}V${height}H0Z${markPath('box', shape, 0)}`} fillRule="evenodd" fill="#334" opacity={0.7} />
    );
  return (
    <path
      d={markPath(shape.kind, shape, thickness)}
      fill="none"
      stroke={MARK_COLOR}
      strokeWidth={thickness}
      strokeLinecap="round"
      strokeLinejoin="round"
    />
  );
}

/** Lies over the image. Draw by dragging, or with the arrow keys and Space. */
export function Canvas({ size, tool, drawn, onDraw }: CanvasProps): ReactElement {
  const { width, height } = size;
  const [pen, setPen] = useState({ x2: Math.round(width / 2), y2: Math.round(height / 2) });
  const [start, setStart] = useState<{ x1: number; y1: number }>();
  const live = start && { ...start, ...pen, kind: tool };
  const shapes = [...drawn, ...(live ? [live] : [])];
  const crop = shapes.findLast(({ kind }) => kind === 'crop');

  function follow({ currentTarget, clientX, clientY }: PointerEvent): typeof pen {
    const box = currentTarget.getBoundingClientRect();
    const x2 = within(((clientX - box.left) / box.width) * width, width);
    const next = { x2, y2: within(((clientY - box.top) / box.height) * height, height) };
    setPen(next);
    return next;
  }
  function lift(end: typeof pen): void {
    const shape = start && { ...start, ...end, kind: tool };
    const box = shape && boxOf(shape);
    if (shape && box && (tool === 'arrow' ? box.width + box.height : Math.min(box.width, box.height)) > 1)
      onDraw(shape);
    setStart(undefined);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const [across, down] = ARROWS[event.key] ?? [];
    const step = event.shiftKey ? 1 : Math.max(2, width / 100);
    if (across !== undefined && down !== undefined)
      setPen({ x2: within(pen.x2 + across * step, width), y2: within(pen.y2 + down * step, height) });
    else if (event.key !== ' ') return;
    else if (start) lift(pen);
    else setStart({ x1: pen.x2, y1: pen.y2 });
    event.preventDefault();
  }

  return (
    <Box
      component="svg"
      viewBox={`0 0 ${width} ${height}`}
      preserveAspectRatio="none"
      role="application"
      aria-label={t('Drawing area. Drag, or move with the arrow keys and press Space to start and finish.')}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerDown={(event: PointerEvent) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        const { x2, y2 } = follow(event);
        setStart({ x1: x2, y1: y2 });
      }}
      onPointerMove={(event: PointerEvent) => start && follow(event)}
      onPointerUp={(event: PointerEvent) => lift(follow(event))}
      sx={{
        position: 'absolute',
        inset: 0,
        width: '100%',
        height: '100%',
        cursor: 'crosshair',
        touchAction: 'none',
        '&:not(:focus-visible) circle': { display: 'none' },
      }}
    >
      {shapes.map(
        (shape, key) => (shape.kind !== 'crop' || shape === crop) && <Shape key={key} shape={shape} size={size} />,
      )}
      <circle cx={pen.x2} cy={pen.y2} r={markThickness(width, height) * 1.5} fill={MARK_COLOR} stroke="#fff" />
    </Box>
  );
}

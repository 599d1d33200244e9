import { useEffect, useRef, useState } from 'react';
import { t } from '@contract/i18n';
import type { AiEvent, AiResult } from '@contract/schemas/ai';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import type { AiEndpoint } from './endpoint';

const LOST = t('The connection was lost before the answer was complete. Try again.');

async function* eventsOf({ name, id }: AiEndpoint, body: object, signal: AbortSignal): AsyncGenerator<AiEvent[]> {
  const response = await dataProvider.open(name, { id, body, signal });
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ''; ;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) return;
    const lines = (rest + value).split('\n');
    rest = lines.pop() ?? '';
    yield lines.filter((line) => line.startsWith('data: ')).map((line) => JSON.parse(line.slice(6)) as AiEvent);
  }
}

interface RunState {
  status: 'idle' | 'running' | 'stopped' | 'failed' | 'done';
  /** What has come so far. Only `result` may be used for anything but reading along. */
  text: string;
  step?: number;
  steps?: number;
  result?: AiResult;
  problem?: string;
}

export interface Run extends RunState {
  /** Gives the result, or nothing if the run failed or was stopped. */
  start(body: object, first?: () => Promise<unknown>): Promise<AiResult | undefined>;
  stop(): void;
  reset(): void;
}

const IDLE: RunState = { status: 'idle', text: '' };

function after(state: RunState, event: AiEvent): RunState {
  if (event.type === 'text') return { ...state, text: state.text + event.text };
  if (event.type === 'step') return { ...state, step: event.step, steps: event.steps };
  if (event.type === 'done') return { ...state, status: 'done', result: event.result };
  return { ...state, status: 'failed', problem: event.message };
}

/** One task of a model at a time. Leaving the page stops it. */
export function useRun(endpoint: AiEndpoint): Run {
  const [state, setState] = useState(IDLE);
  const current = useRef<AbortController>(undefined);
  useEffect(() => () => current.current?.abort(), []);
  return {
    ...state,
    async start(body, first) {
      current.current?.abort();
      const { signal } = (current.current = new AbortController());
      setState({ status: 'running', text: '' });
      let problem = LOST;
      try {
        await first?.();
        for await (const events of eventsOf(endpoint, body, signal)) {
          if (signal.aborted) break;
          setState((before) => events.reduce(after, before));
          const last = events.at(-1);
          if (last?.type === 'done') return last.result;
          if (last?.type === 'error') return undefined;
        }
      } catch (error) {
        problem = messageOf(error);
      }
      if (!signal.aborted) setState((before) => ({ ...before, status: 'failed', problem }));
      return undefined;
    },
    stop() {
      current.current?.abort();
      setState((before) => ({ ...before, status: 'stopped' }));
    },
    reset: () => setState(IDLE),
  };
}

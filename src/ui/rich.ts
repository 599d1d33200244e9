import { createElement, Fragment, type ReactElement, type ReactNode } from 'react';
import { formatMessage, type Literal } from '@contract/i18n';

/** `t` for a sentence with elements in it: a function draws the text between the tags of its name. */
export function rich<Message extends string>(
  message: Literal<Message>,
  values: Record<string, ReactNode | ((text: ReactNode) => ReactNode)>,
): ReactElement {
  const joined = (parts: ReactNode[]): ReactElement => createElement(Fragment, null, ...parts);
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'function' ? (parts: ReactNode[]) => value(joined(parts)) : value,
  ]);
  return joined(formatMessage<ReactNode>(message, Object.fromEntries(entries) as Record<string, ReactNode>, true));
}

import type { ReactElement } from 'react';
import { tokensOf } from './tokens';

export default function Highlighted({ code, language }: { code: string; language: string }): ReactElement[] {
  return tokensOf(code, language).map(({ text, kind }, key) => (
    <span key={key} className={kind}>
      {text}
    </span>
  ));
}

import { t } from '@contract/i18n';
import type { Lifecycle } from '@contract/lifecycle';
import { actsAs, type RoleHolder } from '@contract/roles';
import { nameOf } from '@contract/words/nouns';
import { valueWord } from '@contract/words/values';
import { conflict, forbidden } from './errors';

/** The state that a move leads to. The wrong role is refused first, with 403; then the wrong state, with 409. */
export function nextState<State extends string, Name extends string>(
  lifecycle: Lifecycle<State, Name>,
  name: NoInfer<Name>,
  state: NoInfer<State>,
  mover: RoleHolder,
): State {
  const { from, to, who, done } = lifecycle.moves[name];
  if (!actsAs(mover, ...who))
    throw forbidden(t('This {noun} cannot be {done} by someone in your role.', { noun: nameOf(lifecycle.noun), done }));
  if (!from.includes(state))
    throw conflict(
      t('This {noun} is in the state “{state}”, so it cannot be {done}.', {
        noun: nameOf(lifecycle.noun),
        state: valueWord(state),
        done,
      }),
    );
  return to ?? state;
}

import type { Root } from 'mdast';
import type { Instant } from '@contract/dates';
import type { IntegrationEvent } from '@contract/integrations';
import type { IntegrationSettings, SettingField } from '@contract/schemas/integrations';
import type { Severity } from '@contract/severity';
import type { Runtime } from '../../platform/context';
import type { Notice } from '../../schema/integrations';

export type Secrets = Record<string, string | undefined>;

export interface OauthClient {
  clientId: string;
  clientSecret: string;
  authUrl: string;
  apiUrl: string;
  callbackUrl: string;
}

/** What a kind gets to talk to its service with. Its holder has the integration's claim, so nobody else does meanwhile. */
export interface Connection {
  runtime: Runtime;
  kind: Kind;
  createdAt: Instant;
  settings: IntegrationSettings;
  /** With `accessToken` when a consent was given. */
  secrets: Secrets;
  app?: OauthClient;
  saveSecrets(changes: Secrets): Promise<void>;
}

export interface Field extends SettingField {
  /** A web address. Stored credentials are dropped when it changes, so that they reach no other host. */
  isAddress?: boolean;
  /** Says which system holds the tickets, so it is fixed once there are any. */
  isPlace?: boolean;
  /** Returns the problem with a value that was given. */
  check?(value: string): string | false | undefined;
}

export interface Message {
  /** The same on every attempt. */
  id: string;
  event: IntegrationEvent | 'test';
  happenedAt: Instant;
  headline: string;
  /** Typed by people: it must be shown literally. */
  subject: string;
  details: string;
  url: string;
  notice?: Notice;
}

/** A text for a tracker. `fit` gives the longest version of it that the service takes. */
export interface Prose {
  /** A unique word, by which the text is found again. The kind places it. */
  marker: string;
  fit<Rendered>(limit: number, render: (tree: Root) => Rendered): Rendered;
}

export interface TicketText extends Prose {
  title: string;
  severity: Severity;
}

export interface RemoteTicket {
  remoteId: string;
  key: string;
  link: string;
}

/** `declined` is closed with no fix, as by “Won't Do”. */
export type LiveState = 'open' | 'closed' | 'declined';
export type RemoteState = LiveState | 'gone';

export interface Tracker {
  pollMs: number;
  /** How long a new ticket may stay hidden from `find`. */
  lagMs: number;
  /** Awaits `beforeSending` just before the call that creates it. */
  create(connection: Connection, text: TicketText, beforeSending: () => Promise<void>): Promise<RemoteTicket>;
  /** The tickets that carry a marker, oldest first. */
  find(connection: Connection, marker: string, since: Instant): Promise<RemoteTicket[]>;
  update(connection: Connection, remoteId: string, text: TicketText): Promise<void>;
  /** With `isRepeat` an earlier attempt may have got through, so it looks for the marker first. */
  comment(connection: Connection, remoteId: string, text: Prose, isRepeat: boolean): Promise<void>;
  /** A ticket that is closed already stays closed as it is. */
  move(connection: Connection, remoteId: string, state: LiveState): Promise<void>;
  /** It may leave out tickets that have not changed since `cursor`. */
  poll(
    connection: Connection,
    remoteIds: string[],
    cursor: Record<string, string>,
  ): Promise<{ states: Map<string, RemoteState>; cursor: Record<string, string> }>;
}

export interface Consent {
  help: string;
  authUrl: string;
  apiUrl: string;
  url(app: OauthClient, state: string): string;
  /** Asks the provider's token address. */
  grant(runtime: Runtime, app: OauthClient, grant: Record<string, string | undefined>): Promise<Secrets>;
  /** Exchanges the code for secrets, and for the settings that come with them. */
  finish(
    runtime: Runtime,
    app: OauthClient,
    code: string,
    settings: IntegrationSettings,
  ): Promise<{ secrets: Secrets; settings?: IntegrationSettings }>;
}

/** One service. It has either `send` or `tracker`, and reports trouble by throwing a `ServiceProblem`. */
export interface Kind {
  /** Its id in the catalog. It never changes. */
  id: string;
  key: string;
  name: string;
  summary: string;
  steps: string[];
  fields: Field[];
  /** The pause between two deliveries. */
  gapMs: number;
  /** Failing for this long switches it off. */
  switchOffAfterMs?: number;
  /** Its messages are signed with a secret that the portal makes. */
  signs?: boolean;
  consent?: Consent;
  /** Returns what to tell the person who pressed the button. */
  test(connection: Connection, message: Message): Promise<string>;
  send?(connection: Connection, message: Message): Promise<void>;
  tracker?: Tracker;
}

// The protocol of docs/shell.md, and what the build writes into the page's script.

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type Value = string | boolean | string[];
type Edit = { to: string; name: string; value: Value };
type Where = { address: string; place: string | null };
type Texts = Record<string, string>;
type Picked = { name: string; size: number; base64: string | null };

type Message =
  | ({ kind: "start"; base: string; records: Texts; storage: boolean; evicts: boolean; embed: boolean; edition: unknown } & Where)
  | { kind: "edit"; edits: Edit[]; typing: string | null }
  | { kind: "command"; name: string; value: string | Picked | Promise<Picked | string>; fields: Record<string, Value> }
  | ({ kind: "navigate" } & Where)
  | { kind: "records"; records: Texts; prefixes: string[]; stale: boolean }
  | { kind: "unsaved"; cause: "full" | "blocked" | "conflict" }
  | ({ kind: "table" } & TableEvent)
  | { kind: "retrace"; messages: Message[] }
  | { kind: "advance" | "catch-up" };

type RelayState = "connecting" | "connected" | "down" | "refused" | "silent" | "lost" | "unloaded";
type TableEvent =
  | { event: "relay"; state: RelayState; key: string }
  | { event: "received"; from: string; text: string }
  | { event: "site"; text: string }
  | { event: "resume"; role: string }
  | { event: "tick" | "later" | "watched" };

type Connect = { do: "connect"; role: string; relay: string; secret: string; seed: string; gm: string };
type Send = { do: "send"; to: string; text: string };
type TableEffect =
  | Connect
  | Send
  | { do: "disconnect"; clears: boolean }
  | { do: "television"; game: string; html: string }
  | { do: "find-relay" }
  | { do: "later" };

type Save = { do: "save"; records: Record<string, string | null>; shared: boolean; persist: boolean };
type Download = { do: "download"; name: string; type: string; text: string };
type Zip = { do: "zip"; name: string; texts: Texts; copies: Texts };
type Effect = Save | Download | Zip | TableEffect | { do: "focus"; id: string } | { do: "reopen"; message: Message };
type Needs = { bundle?: string; records?: string[] };
type Reply = Partial<
  Record<"regions" | "root", Texts> & Record<"address" | "place", string> & Record<"visiting" | "awake" | "working", boolean>
> & { needs?: Needs; effects?: Effect[] };

type Holds = (control: Control) => boolean;
type OnProgress = (fraction: number) => void;
type Actions = Record<string, (() => void) | null>;
type Asset = { path: string; size: number };

declare const CARRIER: string;
declare const LIVE_EMBED: string;
declare const RUNTIME: Record<"pyscript" | "interpreter" | "imageMaker" | "script", string> & {
  wasm: Asset;
  bundles: Record<string, Asset>;
};

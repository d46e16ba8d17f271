// What the build writes into the workers, and what a service worker alone has.

declare const PYODIDE: { loader: string; module: string; lock: import("pyodide").Lockfile };
declare const BUILD: string;
declare const OTHER_PAGES: string[];
declare const FILES: Record<string, string>;

declare const { registration, clients, skipWaiting }: ServiceWorkerGlobalScope;
interface DedicatedWorkerGlobalScopeEventMap extends Omit<ServiceWorkerGlobalScopeEventMap, "message" | "messageerror"> {}

type Pyodide = import("pyodide").PyodideAPI;
type Options = import("pyodide").PyodideConfig & { _makeSnapshot?: boolean };
type Downloads = { module: WebAssembly.Module; archive?: ArrayBuffer; image?: ArrayBuffer };

// Browser features that TypeScript's own library lacks.

declare const scheduler: { yield(): Promise<void>; postTask(task: () => void): Promise<void> };

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

interface Window {
  find(text: string, matchCase: boolean, backwards: boolean, wrap: boolean): boolean;
}

/** An event that one part of the page sends and others listen to. */
export class Signal<Value = void> {
  private readonly listeners: ((value: Value) => void)[] = [];

  listen(listener: (value: Value) => void): void {
    this.listeners.push(listener);
  }

  send(value: Value): void {
    for (const listener of this.listeners) listener(value);
  }
}

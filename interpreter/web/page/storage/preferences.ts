// Small settings. Losing one loses no work, so a browser that refuses to store them is not reported here.

type Area = "localStorage" | "sessionStorage";

export function recall(area: Area, name: string): string | undefined {
  try {
    return window[area].getItem(`locobas.setting.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(area: Area, name: string, value: string): void {
  try {
    window[area].setItem(`locobas.setting.${name}`, value);
  } catch {
    // The setting lasts until the page is closed.
  }
}

/** A switch, or `undefined` if the user has never touched it. */
export function preference(name: string): boolean | undefined {
  const value = recall("localStorage", name);
  return value === undefined ? undefined : value === "true";
}

export function setPreference(name: string, value: boolean): void {
  remember("localStorage", name, String(value));
}

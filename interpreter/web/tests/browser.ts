// What the tests share: one server and one Chromium for each file, and a visitor with a profile of their own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import type { BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core";
import { launch } from "../tools/chromium.ts";
import { serve } from "../tools/server.ts";

/** Only a hang takes this long. */
const TIMEOUT = 120_000;

export const site = await serve("dist");
export const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "locobas-"));
after(async () => {
  rmSync(folder, { recursive: true });
  await browser.close();
  site.close();
});

export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

/** A file of the repository's tests. */
export const data = (name: string) => resolve("../../tests", name);

/** Runs the desktop program, and gives its standard output. */
export function locobas(...args: string[]) {
  const binary = process.env.LOCOBAS ?? "../../target/debug/locobas";
  return execFileSync(binary, args, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/** The link that the desktop program makes for this site. */
export const share = (...args: string[]) => locobas("share", "--site", site.address, ...args).trim();

/** Writes a file that lasts until the tests end, and gives its path. */
export function scratchFile(name: string, contents: string | Buffer) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export class Tab {
  constructor(readonly page: Page) {}

  async open(address = "") {
    await this.page.goto(address.includes("://") ? address : site.address + address);
    await this.page.locator("body:not(.loading)").waitFor();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("body:not(.loading)").waitFor();
  }

  async another(address = "") {
    return new Tab(await this.page.context().newPage()).open(address);
  }

  control(name: string | RegExp): Locator {
    const named = { name, exact: typeof name === "string" };
    return this.page.getByRole("button", named).or(this.page.getByRole("link", named));
  }

  press(name: string | RegExp) {
    return this.control(name).click();
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "Program", exact: true });
  }

  /** Replaces the editor's text. */
  async write(text: string) {
    await this.editor.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async run(text: string) {
    await this.write(text);
    await this.press("Run");
  }

  async text() {
    return (await this.page.locator(".cm-line:not(:has(.cm-placeholder))").allTextContents()).join("\n").trimEnd();
  }

  /** Types a line at the prompt. */
  async command(line: string) {
    await this.shows("#activity", "Ready");
    await this.page.locator("#keys").click();
    await this.enter(line);
  }

  /** Types a line all at once. On a busy computer a key that went down by itself might be held until it repeated. */
  async enter(line: string) {
    await this.page.keyboard.insertText(line);
    await this.page.keyboard.press("Enter");
  }

  /** Presses these keys together and lets them go, again with no time between. */
  strike(...keys: KeyboardEventInit[]) {
    return this.page.evaluate((keys) => {
      for (const [type, order] of [["keydown", keys], ["keyup", keys.toReversed()]] as const) {
        for (const key of order) document.activeElement!.dispatchEvent(new KeyboardEvent(type, { ...key, bubbles: true }));
      }
    }, keys);
  }

  /** Waits until an element has some text. */
  async shows(selector: string, text: string | RegExp) {
    const found = this.page.locator(selector).filter({ hasText: text }).first();
    await found.waitFor({ state: "attached" }).catch(async () => {
      assert.fail(`${selector} has ${JSON.stringify(await this.page.locator(selector).allTextContents())}, and not ${text}`);
    });
  }

  prints(text: string | RegExp) {
    return this.shows("[role=log]", text);
  }

  says(text: string | RegExp) {
    return this.shows("#notices", text);
  }

  choose(...files: (string | { name: string; text: string })[]) {
    const payloads = files.map((file) =>
      typeof file === "string"
        ? { name: file.replace(/.*\//, ""), mimeType: "", buffer: readFileSync(file) }
        : { name: file.name, mimeType: "", buffer: Buffer.from(file.text) },
    );
    return this.page.locator("#file-to-open").setInputFiles(payloads);
  }

  /** Presses a button, and gives the path of the file that it downloads. */
  async download(name: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return download.path();
  }

  async link(button = "Share") {
    await this.press(button);
    const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }
}

/** A test by a new visitor. It fails if the page throws, or asks anything of another site. */
export function visit(name: string, body: (tab: Tab, context: BrowserContext) => Promise<void>, options: BrowserContextOptions = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
    context.setDefaultTimeout(Number(process.env.LOCOBAS_TIMEOUT ?? TIMEOUT));
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("request", (request) => {
      if (/^(https?|wss?):/.test(request.url()) && !request.url().startsWith(site.address)) faults.push(request.url());
    });
    try {
      await body(new Tab(await context.newPage()), context);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

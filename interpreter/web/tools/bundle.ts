// Writes the site to dist/, from page/ and the wasm module in pkg/.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { pictures } from "./pictures.ts";

/** The folders of the packages whose code has gone into a bundle. */
const packages = new Set<string>();

/** `constants` take the place of the names that the source only declares. */
function bundle(entry: string, constants: Record<string, unknown> = {}): string {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    define,
    legalComments: "none",
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) packages.add(folder);
  }
  return outputFiles[0]?.text ?? "";
}

/** A package that has no file for its licence still names it, and its author. */
function licenceOf(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) return readFileSync(`${folder}/${file}`, "utf8");
  const { license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as { license: string; author: string };
  return `By ${author} and its contributors, under the ${license} licence.\n`;
}

/** The licences of locobas and of the packages in the page, which ask to be passed on with their code. */
function licences(): string {
  const texts = [...packages].sort().map((folder) => `${folder.replace("node_modules/", "")}\n\n${licenceOf(folder)}`);
  return [`locobas\n\n${readFileSync("../../LICENSE", "utf8")}`, ...texts].join("\n\n");
}

function page(styles: string, scripts: string): string {
  const notice = `<!--\n${licences().replaceAll("--", "-")}-->\n`;
  const template = readFileSync("page/index.html", "utf8");
  return template.replace("<!-- styles -->", () => styles).replace("<!-- scripts -->", () => `${scripts}\n${notice}`);
}

function hash(...contents: (string | Buffer)[]): string {
  return contents.reduce((digest, part) => digest.update(part), createHash("sha256")).digest("hex").slice(0, 12);
}

const module = readFileSync("pkg/locobas_web_bg.wasm");
const packedModule = readFileSync("pkg/locobas_web_bg.wasm.xz");
const styles = bundle("page/styles/index.css");
const script = bundle("page/main.ts", { PICTURES: pictures(module), WORKER_SOURCE: bundle("page/jobs/worker.ts") });

// The names change with the contents, so that no cache can pair a script with another build's module.
const [scriptFile, moduleFile] = [`locobas-${hash(script)}.js`, `locobas-${hash(packedModule)}.wasm.xz`];
const site = {
  "index.html": page(
    `<style>${styles}</style>\n<link rel="preload" href="${moduleFile}" as="fetch" crossorigin>`,
    `<template id="wasm" data-file="${moduleFile}"></template>\n<script src="${scriptFile}"></script>`,
  ),
  [scriptFile]: script,
  [moduleFile]: packedModule,
};
const worker = bundle("page/offline/service-worker.ts", { BUILD: hash(site["index.html"]), FILES: Object.keys(site) });

// Inside a script element these two sequences would end it, or hide its end. In a string, \x3C is the same character.
const inlineScript = script.replace(/<(?=\/script|!--)/gi, "\\x3C");
const singleFile = page(
  `<style>${styles}</style>`,
  `<script id="wasm" type="text/plain">${packedModule.toString("base64")}</script>\n<script>${inlineScript}</script>`,
);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [name, contents] of Object.entries({ ...site, "service-worker.js": worker, "locobas.html": singleFile })) {
  writeFileSync(`dist/${name}`, contents);
}

const megabytes = (...files: (string | Buffer)[]): string =>
  (files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0) / 1e6).toFixed(2);
console.log(`Wrote interpreter/web/dist. With gzip, the site is ${megabytes(...Object.values(site), worker)} MB, and locobas.html ${megabytes(singleFile)} MB.`);

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const FLAGS = ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** A page in Chromium until the test ends, and the errors that it meets. */
export async function browse(test) {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  test.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(180_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  return { page, errors };
}

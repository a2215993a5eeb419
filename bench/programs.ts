import type { Program } from "../infra/programs.ts";

// The programs that only tests and benchmarks start. The tests' set-up installs one if a test file uses its name.

export const S3_SERVER: Program = { command: "weed", setting: "MATRYOSHKA_SEAWEEDFS_BIN", condaPackage: "seaweedfs" };

export const CHROMIUM: Program = {
  command: "chromium",
  aliases: ["chromium-browser", "google-chrome"],
  setting: "MATRYOSHKA_CHROMIUM_BIN",
  debianPackage: "chromium",
  download: (folder) => downloadBrowser("CHROME", folder),
};

export const FIREFOX: Program = {
  command: "firefox",
  aliases: ["firefox-esr"],
  setting: "MATRYOSHKA_FIREFOX_BIN",
  debianPackage: "firefox-esr",
  condaPackage: "firefox",
  download: (folder) => downloadBrowser("FIREFOX", folder),
};

export const RSCRIPT: Program = {
  command: "Rscript",
  setting: "MATRYOSHKA_RSCRIPT_BIN",
  probe: ["--default-packages=base", "-e", "loadNamespace('jsonlite')"],
  debianPackage: "r-cran-jsonlite",
  condaPackage: "r-jsonlite",
};

export const PYTHON: Program = {
  command: "python3",
  setting: "MATRYOSHKA_PYTHON_BIN",
  debianPackage: "python3",
  condaPackage: "python",
};

async function downloadBrowser(name: "CHROME" | "FIREFOX", cacheDir: string): Promise<string> {
  const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import("@puppeteer/browsers");
  const [browser, platform] = [Browser[name], detectBrowserPlatform()];
  if (!platform) throw new Error("its makers have no build for this system.");
  const buildId = await resolveBuildId(browser, platform, "stable");
  return (await install({ browser, buildId, cacheDir })).executablePath;
}

/** Chromium reads only the last `--disable-features`, so this list takes the place of Playwright's own. */
const DISABLED_FEATURES = [
  // The address bar's own web pages take as much time to start as all the rest of the browser.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "PreloadTopChromeWebUI"],
  // These call home.
  ...[
    "AimEnabled",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "Translate",
  ],
  // An intranet that speaks only HTTP must be asked in HTTP.
  ...["HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable"],
  // Playwright's view of navigations, input and storage depends on these being off.
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "DestroyProfileOnBrowserClose"],
  ...["PaintHolding", "ThirdPartyStoragePartitioning", "TcpPortRandomizationWin", "msForceBrowserSignIn"],
];

/** For every browser that we start. */
export const BROWSER_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  `--disable-features=${DISABLED_FEATURES.join(",")}`,
];

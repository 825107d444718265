// This is written into the site's HTML, so it runs before any other file has come, and also if none does.

const engineAddress = document.currentScript.dataset.engine;

/** Replaces the word that the page is loading. */
async function showFailure(message) {
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  const notice = document.getElementById("early");
  notice.querySelector("h2").textContent = "Hivestate could not start";
  notice.querySelector("p").textContent = message;
  notice.querySelector("button").hidden = false;
  notice.querySelector("button").onclick = () => location.reload();
  notice.role = "alert";
  // A page with no styles would be no use, even if its script has come.
  document.getElementById("app").hidden = true;
}

async function downloadEngine() {
  const response = await fetch(engineAddress);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return await response.arrayBuffer();
}

function onError(event) {
  const hasPageStarted = document.getElementById("app")?.hasChildNodes();
  if (event.target.matches?.("script, link[rel=stylesheet]") && !hasPageStarted) {
    showFailure(
      "A file could not be loaded. Check your connection. If it happens again, the site was not copied whole.",
    );
  } else if (event instanceof ErrorEvent && !hasPageStarted) {
    showFailure(`This browser may be too old (${event.message}). Try a newer one.`);
  }
}

if (location.protocol === "file:") {
  showFailure(
    "A browser does not run it straight from a folder. Put the folder on a web server, or run " +
      "“python3 -m http.server” in it and open the address that it prints.",
  );
} else {
  addEventListener("error", onError, { capture: true });
  globalThis.engineDownload = downloadEngine();
  // The page reports a failure once it has started.
  globalThis.engineDownload.catch(() => {});
}

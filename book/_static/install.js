// The install commands name the wheel on whichever server this page came from.
addEventListener("DOMContentLoaded", () => {
  const root = new URL(document.documentElement.dataset.content_root, location.href);
  // Between double quotes, a shell would still act on these.
  const site = root.href.replace(/[$`!"\\]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  const wheel = /https?:\/\/\S*\/(install\/linclass-[\w.-]+\.whl)/;
  for (const command of document.querySelectorAll(".install-command pre")) {
    command.textContent = command.textContent.replace(wheel, (_, path) => site + path);
  }
  for (const link of document.querySelectorAll('article a[href$=".whl"]')) {
    link.href = link.href.replace(wheel, (_, path) => site + path);
  }
});

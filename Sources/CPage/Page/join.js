// Trades a link that works once for a cookie. The first request with that cookie ends the link.
const button = document.querySelector("button");

button.onclick = async () => {
  button.disabled = true;
  const response = await fetch(location.pathname, { method: "POST" }).catch(() => null);
  if (response?.ok) return location.replace("../");
  if (response?.status === 401) return location.reload();
  button.disabled = false;
  button.textContent = "That didn’t work. Try again";
};

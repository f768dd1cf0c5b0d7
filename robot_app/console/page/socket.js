// The connection to the session. It asks for each update after drawing the last.

const RETRY_MS = 700;
let socket;

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export const operate = (action, value = "") => send({ type: "operate", action, value: String(value) });

export function connect(handlers) {
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => send({ type: "ready" });
  socket.onmessage = ({ data }) => {
    if (data instanceof Blob) return handlers.onPicture(data);
    const update = JSON.parse(data);
    handlers.onUpdate(update);
    if (update.state) send({ type: "ready" });
  };
  socket.onclose = () => {
    handlers.onLost();
    setTimeout(() => connect(handlers), RETRY_MS);
  };
}

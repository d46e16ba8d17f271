// An MQTT broker over WebSocket, on loopback alone. It prints its port, and ends when its standard input does.
import { Aedes } from "aedes";
import { WebSocketServer, createWebSocketStream } from "ws";

const MAX_FRAME_BYTES = 256 * 1024;

const broker = await Aedes.createBroker();
// Aedes drops a message that a later one has overtaken, and a retained one is overtaken while it is being stored.
// So each message gets a turn of the event loop to itself.
const authorize = broker.authorizePublish;
/** @type {typeof authorize} */
const authorizeLater = (client, packet, done) => {
  setImmediate(authorize, client, packet, done);
};
broker.authorizePublish = authorizeLater;
const server = new WebSocketServer({ host: "127.0.0.1", port: 0, maxPayload: MAX_FRAME_BYTES });
server.on("connection", (socket, request) => broker.handle(createWebSocketStream(socket), request));
server.on("listening", () => console.log(Object(server.address()).port));
process.stdin.on("close", () => process.exit()).resume();

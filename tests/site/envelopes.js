// Seals messages as a GM and two players would, tampers with them, and prints what each reader makes of them.
import { Envelopes, MAX_BYTES } from "../../web/shell/table/envelopes.js";

const secret = "11".repeat(32);
const gm = new Envelopes({ secret, seed: "22".repeat(32), gm: "" });
const [ada, bo] = ["33", "44"].map((byte) => new Envelopes({ secret, seed: byte.repeat(32), gm: gm.key }));
const stranger = new Envelopes({ secret: "55".repeat(32), seed: "66".repeat(32), gm: gm.key });
const TEXT = '{"name":"Corsair captain","hp":777}';

const read = (reader, { topic, payload }) => reader.open(topic, payload);
const view = gm.seal("", TEXT);
const answer = gm.seal(ada.key, TEXT);
const request = ada.seal(gm.key, TEXT);
const flipped = ({ topic, payload }) =>
  [...payload.keys()].map((at) => ({ topic, payload: payload.map((byte, place) => (place === at ? byte ^ 1 : byte)) }));
/** What Bo seals while claiming someone else's public key. */
const posingAs = (key, to) => Object.assign(new Envelopes({ secret, seed: "44".repeat(32), gm: gm.key }), { key }).seal(to, TEXT);

console.log(
  JSON.stringify({
    keys: { gm: gm.key, ada: ada.key },
    text: TEXT,
    wire: [view, answer, request, gm.seal("", TEXT)].map(({ topic, payload }) => [topic, Buffer.from(payload).toString("latin1")]),
    genuine: [read(ada, view), read(ada, answer), read(gm, request)],
    refused: {
      "a stranger reads": [view, answer, request].map((each) => read(stranger, each)),
      "another player reads": [read(bo, answer), read(bo, request)],
      "a player signs a view": [read(ada, bo.seal("", TEXT))],
      "a player poses as the GM": [read(ada, bo.seal(ada.key, TEXT)), read(ada, posingAs(gm.key, ada.key))],
      "a player poses as another": [read(gm, posingAs(ada.key, gm.key))],
      "it is sent back, or to another topic": [
        read(gm, { ...answer, topic: gm.inbox }),
        read(ada, { ...request, topic: ada.inbox }),
        read(ada, { ...answer, topic: ada.viewTopic }),
      ],
      "a bit is flipped": [...flipped(view).map((each) => read(ada, each)), ...flipped(request).map((each) => read(gm, each))],
      "it is cut short": [0, 10, 60].map((length) => read(gm, { ...request, payload: request.payload.slice(0, length) })),
      "it is too large": [read(gm, ada.seal(gm.key, "x".repeat(MAX_BYTES)))],
      "it is past the rate": [gm.open(request.topic, request.payload, () => false)],
    },
  }),
);

// Seals and opens a table's messages. docs/live-table.md says what each layer protects against.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, concatBytes, hexToBytes, managedNonce } from "@noble/ciphers/utils.js";
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";

export const MAX_BYTES = 128 * 1024;
const KEY_BYTES = 32;
const SIGNATURE_BYTES = 64;
const TOPIC_BYTES = 16;
const MAX_PEERS = 64;

/** @param {string} text */
const encode = (text) => new TextEncoder().encode(text);
/** @param {Uint8Array} bytes */
const decode = (bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes);
/** A message is bound to its topic, so it cannot be passed off on another. @param {Uint8Array} key @param {string} topic */
const cipher = (key, topic) => managedNonce(xchacha20poly1305)(key, encode(topic));

export class Envelopes {
  #secret;
  #seed;
  #tableKey;
  /** The key that this device shares with each other one. @type {Map<string, Uint8Array>} */
  #pairKeys = new Map();

  /** All are hexadecimal. `seed` is this device's private key, and `gm` is the GM's public key, or empty for the GM.
   * @param {{ secret: string, seed: string, gm: string }} keys */
  constructor({ secret, seed, gm }) {
    this.#secret = hexToBytes(secret);
    this.#seed = hexToBytes(seed);
    this.key = bytesToHex(ed25519.getPublicKey(this.#seed));
    this.gm = gm || this.key;
    this.#tableKey = this.#derive("table key", KEY_BYTES);
    this.viewTopic = this.#topic("view");
    this.inbox = this.#topic(this.key);
  }

  /** Seal a text for the device with that public key or, with none, sign it for everyone.
   * @param {string} to @param {string} text */
  seal(to, text) {
    const topic = to ? this.#topic(to) : this.viewTopic;
    const body = encode(text);
    const inner = to
      ? concatBytes(hexToBytes(this.key), cipher(this.#pairKey(to), topic).encrypt(body))
      : concatBytes(ed25519.sign(concatBytes(encode(topic), body), this.#seed), body);
    return { topic, payload: cipher(this.#tableKey, topic).encrypt(inner) };
  }

  /** Return a message's text and its sender, who is empty for the common view. Return null unless it is genuine.
   * `admit` is asked once the message is known to come from someone with the link, before the costly checks.
   * @param {string} topic @param {Uint8Array} payload */
  open(topic, payload, admit = () => true) {
    if (payload.length > MAX_BYTES) return null;
    try {
      const inner = cipher(this.#tableKey, topic).decrypt(payload);
      if (!admit()) return null;
      return topic === this.viewTopic ? this.#openView(inner) : this.#openPrivate(inner);
    } catch {
      return null;
    }
  }

  /** @param {Uint8Array} inner */
  #openView(inner) {
    const body = inner.subarray(SIGNATURE_BYTES);
    const signed = concatBytes(encode(this.viewTopic), body);
    const isGenuine = ed25519.verify(inner.subarray(0, SIGNATURE_BYTES), signed, hexToBytes(this.gm));
    return isGenuine ? { from: "", text: decode(body) } : null;
  }

  /** @param {Uint8Array} inner */
  #openPrivate(inner) {
    const from = bytesToHex(inner.subarray(0, KEY_BYTES));
    // Players talk only to the GM.
    if (from === this.key || ![from, this.key].includes(this.gm)) return null;
    return { from, text: decode(cipher(this.#pairKey(from), this.inbox).decrypt(inner.subarray(KEY_BYTES))) };
  }

  /** @param {string} other */
  #pairKey(other) {
    let key = this.#pairKeys.get(other);
    if (!key) {
      const { toMontgomery, toMontgomerySecret } = ed25519.utils;
      const shared = x25519.getSharedSecret(toMontgomerySecret(this.#seed), toMontgomery(hexToBytes(other)));
      key = hkdf(sha256, shared, this.#secret, encode(`pyrules pair ${[this.key, other].sort()}`), KEY_BYTES);
      if (this.#pairKeys.size >= MAX_PEERS) this.#pairKeys.clear();
      this.#pairKeys.set(other, key);
    }
    return key;
  }

  /** @param {string} purpose @param {number} length */
  #derive(purpose, length) {
    return hkdf(sha256, this.#secret, hexToBytes(this.gm), encode(`pyrules ${purpose}`), length);
  }

  /** @param {string} name */
  #topic(name) {
    return `pyrules/${bytesToHex(this.#derive(`topic ${name}`, TOPIC_BYTES))}`;
  }
}

// Publishes a retained message and a plain one in one frame, as a GM's page may, and prints the topics that arrive.
import mqtt from "mqtt";

const reader = await mqtt.connectAsync(`ws://127.0.0.1:${process.argv[2]}`);
await reader.subscribeAsync("#");
reader.on("message", (topic) => {
  console.log(topic);
  if (topic === "end") process.exit();
});
const publish = (topic, retain) => [0x30 + retain, topic.length + 3, 0, topic.length, ...Buffer.from(`${topic}!`)];
reader.stream.write(Buffer.from([...publish("view", 1), ...publish("answer", 0)]));
reader.once("message", () => reader.publish("end", ""));

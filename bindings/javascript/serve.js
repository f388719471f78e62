// Usage: node serve.js FOLDER PORT
import { serve } from "./server.js";

const [folder, port] = process.argv.slice(2);
try {
  const { address } = await serve(folder, Number(port));
  console.log(`The playground is at ${address}`);
} catch (error) {
  console.error(`Cannot serve on port ${port}: ${error.message}`);
  process.exitCode = 2;
}

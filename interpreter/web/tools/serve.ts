// Serves dist/ at the address to which `locobas share` links by default.

import { serve } from "./server.ts";

const { address } = await serve("dist", 8000);
console.log(`The site is at ${address} until you press Ctrl-C.`);

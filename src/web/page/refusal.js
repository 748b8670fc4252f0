/** The request will not be carried out, and the message says why. */
export class Refusal extends Error {}

/** What survives a trip through the database. A bigint does not, so write it as a string. */
export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };

// What every CommonJS file is given, and with `host`, every file of the library under assets/.
declare const host: Record<string, any>;
declare function require(name: string): any;
declare const module: { exports: any };
declare module '*';

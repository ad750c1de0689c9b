export enum Size { Small }

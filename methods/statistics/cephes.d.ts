// The package's export map hides its own declarations.
declare module "cephes" {
  export const compiled: Promise<void>;
  export function chdtrc(degreesOfFreedom: number, statistic: number): number;
  export function incbet(a: number, b: number, x: number): number;
  export function lgam(x: number): number;
  export function ndtr(x: number): number;
  export function psi(x: number): number;
  export function zeta(power: number, x: number): number;
}

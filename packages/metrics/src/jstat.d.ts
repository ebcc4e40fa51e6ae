declare module 'jstat' {
  const jStat: { studentt: { inv(probability: number, degrees: number): number } };
  export default jStat;
}

export { default } from "../shell";

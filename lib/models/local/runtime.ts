/** The platforms that onnxruntime-node has a binary for. */
const PLATFORMS = ["darwin arm64", "linux arm64", "linux x64", "win32 arm64", "win32 x64"];

export const NO_RUNTIME =
  "Local models cannot run on this machine, because ONNX Runtime has no build for it (as on Intel Macs), so none is downloaded. They do run in the Docker image.";

export function hasRuntime(): boolean {
  return PLATFORMS.includes(`${process.platform} ${process.arch}`);
}

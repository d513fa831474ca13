// The parts of the File System Access API that only Chromium has, and TypeScript does not know.

interface FilePickerOptions {
  types: { description: string; accept: Record<string, string[]> }[];
  multiple?: boolean;
  suggestedName?: string;
}

interface Window {
  showOpenFilePicker?(options: FilePickerOptions): Promise<FileSystemFileHandle[]>;
  showSaveFilePicker?(options: FilePickerOptions): Promise<FileSystemFileHandle>;
  showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
}

interface FileSystemHandle {
  queryPermission?(options: { mode: "readwrite" }): Promise<PermissionState>;
  requestPermission?(options: { mode: "readwrite" }): Promise<PermissionState>;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

import { Button, type ButtonProps } from "antd";

export function IconButton({ label, ...props }: ButtonProps & { label: string }) {
  return <Button type="text" aria-label={label} title={label} {...props} />;
}
